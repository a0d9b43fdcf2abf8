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

/// `ids` are those of the other records.
void spreadOverRepeats(std::vector<uint32_t> ids, const Bitmap& repeats, KeyScan& scan)
{
    size_t source = ids.size();
    ids.resize(ids.size() + repeats.count());
    for (size_t record = ids.size(); record > source;) {
        --record;
        ids[record] = ids[source - 1];
        source -= repeats.test(record) ? 0 : 1;
    }
    scan.keyIds = std::move(ids);
    for (Bitmap* marked : {&scan.empty, &scan.unkeyed})
        Bitmap(*marked).forEach([&](int64_t record) {
            while (repeats.test(++record))
                marked->set(record);
        });
}

/// What a stretch of records gives, without those that repeat the one before.
struct KeyStretch {
    TextColumn keys;
    std::vector<int64_t> empty;
    std::vector<int64_t> unkeyed;
};

Result<KeyStretch> readKeyStretch(const ChunkStore& store, const Table& table, const std::vector<ColumnScanPtr>& parts,
                                  KeyKind kind, const Bitmap& repeats, int64_t first, int64_t end)
{
    std::vector<std::optional<ColumnReader>> readers(parts.size());
    bool hasSource = false;
    for (size_t part = 0; part < readers.size(); ++part) {
        if (parts[part]) {
            readers[part].emplace(parts[part]->reader(store, table));
            hasSource |= !parts[part]->plan.allSources().empty();
        }
    }
    KeyStretch stretch;
    std::string key;
    for (int64_t record = repeats.firstAbsentFrom(first); record < end; record = repeats.firstAbsentFrom(record + 1)) {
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
    return stretch;
}

} // namespace

void appendKeyPart(std::string& key, const Value& value, DataType type)
{
    value.appendComparable(key, type);
    key.push_back('\xff'); // It never occurs in UTF-8.
}

Result<KeyScanPtr> scanKeys(const ChunkStore& store, const Table& table, std::vector<ColumnScanPtr> parts, KeyKind kind,
                            KeyIndex& index, const Job& job)
{
    auto scan = std::make_shared<KeyScan>(KeyScan{.parts = std::move(parts)});
    const Bitmap repeats = repeatsAmong(scan->parts, table);
    std::vector<uint32_t> ids;
    ids.reserve(table.recordCount);
    constexpr int64_t stretchesAtOnce = 32;
    for (int64_t start = 0; start < table.recordCount; start += stretchesAtOnce * recordsPerStep) {
        const int64_t count = std::min(stretchesAtOnce, (table.recordCount - start - 1) / recordsPerStep + 1);
        std::vector<KeyStretch> stretches(count);
        CUPEL_TRY(parallelFor(count, [&](size_t i) -> Status {
            CUPEL_TRY(job.failIfCancelled());
            const int64_t first = start + static_cast<int64_t>(i) * recordsPerStep;
            CUPEL_ASSIGN(stretches[i], readKeyStretch(store, table, scan->parts, kind, repeats, first,
                                                      std::min(table.recordCount, first + recordsPerStep)));
            return {};
        }));
        const std::lock_guard lock(index.mutex);
        for (const KeyStretch& stretch : stretches) {
            index.keys.internAll(stretch.keys, ids);
            for (const int64_t record : stretch.empty)
                scan->empty.set(record);
            for (const int64_t record : stretch.unkeyed)
                scan->unkeyed.set(record);
        }
    }
    spreadOverRepeats(std::move(ids), repeats, *scan);
    return scan;
}

} // namespace cupel
