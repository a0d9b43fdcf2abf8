#include "core/silver/scans/key_scan.h"

namespace cupel {
namespace {

/// The records in which no part differs from that of the record before.
Bitmap repeatsAmong(const std::vector<ColumnScanPtr>& parts, const Table& table)
{
    Bitmap all;
    all.setRange(1, table.recordCount);
    for (const ColumnScanPtr& part : parts)
        if (part && (!part->plan.sources.empty() || part->plan.isComputed()))
            all -= all - part->repeats;
    return all;
}

/// The scan has the ids of the other records.
void spreadOverRepeats(const Bitmap& repeats, int64_t recordCount, KeyScan& scan)
{
    if (!repeats.any())
        return;
    std::vector<uint32_t> ids;
    ids.reserve(recordCount);
    for (const uint32_t id : scan.keyIds)
        ids.resize(repeats.firstAbsentFrom(ids.size() + 1), id);
    scan.keyIds = std::move(ids);
    for (Bitmap* marked : {&scan.empty, &scan.unkeyed})
        Bitmap(*marked).forEach([&](int64_t record) {
            while (repeats.test(++record))
                marked->set(record);
        });
}

/// What a stretch of records gives, without those that repeat the one before.
struct KeyStretch {
    size_t request = 0;
    int64_t first = 0;
    int64_t end = 0;
    TextColumn keys;
    std::vector<int64_t> empty;
    std::vector<int64_t> unkeyed;
};

Status readKeyStretch(const ChunkStore& store, const KeyRequest& request, KeyKind kind, const Bitmap& repeats,
                      KeyStretch& stretch)
{
    const std::vector<ColumnScanPtr>& parts = request.parts;
    std::vector<std::optional<ColumnReader>> readers(parts.size());
    bool hasSource = false;
    for (size_t part = 0; part < readers.size(); ++part) {
        if (parts[part]) {
            readers[part].emplace(parts[part]->reader(store, *request.table));
            hasSource |= !parts[part]->plan.allSources().empty();
        }
    }
    std::string key;
    for (int64_t record = repeats.firstAbsentFrom(stretch.first); record < stretch.end;
         record = repeats.firstAbsentFrom(record + 1)) {
        key.clear();
        bool isEmpty = hasSource;
        bool isUnreadable = false;
        for (size_t part = 0; part < readers.size(); ++part) {
            std::optional<ColumnReader>& reader = readers[part];
            const Outcome outcome = reader ? reader->read(record) : Outcome();
            isEmpty = isEmpty && (!outcome.value.isPresent() || outcome.isFallback);
            isUnreadable |= !outcome.value.isPresent() && outcome.value.problem != Problem::None;
            appendKeyPart(key, outcome.value, reader ? parts[part]->plan.type : DataType::String);
        }
        kind == KeyKind::Key ? stretch.keys.append(key) : stretch.keys.append(digestOf(key));
        // A part that cannot be read has its own finding.
        if (isEmpty && !isUnreadable)
            stretch.empty.push_back(record);
        if (isUnreadable || (isEmpty && kind == KeyKind::Key))
            stretch.unkeyed.push_back(record);
    }
    for (const std::optional<ColumnReader>& reader : readers)
        CUPEL_TRY(reader ? reader->status() : Status());
    return {};
}

/// In turns, each of which is read side by side and held in memory.
std::vector<std::vector<KeyStretch>> stretchesOf(std::span<const KeyRequest> requests)
{
    constexpr int64_t recordsPerStretch = 4 * recordsPerStep;
    constexpr int64_t recordsPerTurn = 8 * recordsPerStretch;
    std::vector<std::vector<KeyStretch>> turns;
    int64_t room = 0;
    for (size_t request = 0; request < requests.size(); ++request) {
        const int64_t count = requests[request].table->recordCount;
        for (int64_t first = 0; first < count; first += recordsPerStretch) {
            if (room <= 0) {
                turns.emplace_back();
                room = recordsPerTurn;
            }
            turns.back().push_back({request, first, std::min(count, first + recordsPerStretch)});
            room -= turns.back().back().end - first;
        }
    }
    return turns;
}

} // namespace

void appendKeyPart(std::string& key, const Value& value, DataType type)
{
    value.appendComparable(key, type);
    key.push_back('\xff'); // It never occurs in UTF-8.
}

Result<std::vector<KeyScanPtr>> scanKeys(const ChunkStore& store, std::span<const KeyRequest> requests, KeyKind kind,
                                         KeyIndex& index, const Job& job)
{
    std::vector<std::shared_ptr<KeyScan>> scans;
    std::vector<Bitmap> repeats;
    size_t keyCount = 0;
    for (const KeyRequest& request : requests) {
        const int64_t count =
            request.table->recordCount - repeats.emplace_back(repeatsAmong(request.parts, *request.table)).count();
        scans.emplace_back(std::make_shared<KeyScan>(KeyScan{.parts = request.parts}))->keyIds.reserve(count);
        keyCount += count;
    }
    for (std::vector<KeyStretch>& turn : stretchesOf(requests)) {
        std::vector<KeyStretch> stretches = std::move(turn);
        CUPEL_TRY(parallelFor(stretches.size(), [&](size_t i) -> Status {
            CUPEL_TRY(job.failIfCancelled());
            return readKeyStretch(store, requests[stretches[i].request], kind, repeats[stretches[i].request],
                                  stretches[i]);
        }));
        const std::lock_guard lock(index.mutex);
        // Many of them may be the same.
        constexpr size_t mostExpected = 1'000'000;
        index.keys.reserve(std::min(keyCount, mostExpected));
        for (const KeyStretch& stretch : stretches) {
            KeyScan& scan = *scans[stretch.request];
            index.keys.internAll(stretch.keys, scan.keyIds);
            for (const int64_t record : stretch.empty)
                scan.empty.set(record);
            for (const int64_t record : stretch.unkeyed)
                scan.unkeyed.set(record);
        }
    }
    for (size_t i = 0; i < scans.size(); ++i)
        spreadOverRepeats(repeats[i], requests[i].table->recordCount, *scans[i]);
    return std::vector<KeyScanPtr>(scans.begin(), scans.end());
}

} // namespace cupel
