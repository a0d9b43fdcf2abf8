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
    std::vector<std::optional<ColumnReader>> readers(scan->parts.size());
    bool hasSource = false;
    for (size_t part = 0; part < readers.size(); ++part) {
        if (scan->parts[part]) {
            readers[part].emplace(scan->parts[part]->reader(store, table));
            hasSource |= !scan->parts[part]->plan.allSources().empty();
        }
    }

    std::string key;
    TextColumn keys;
    const auto take = [&](int64_t record) {
        key.clear();
        bool isEmpty = hasSource;
        bool isUnreadable = false;
        for (size_t part = 0; part < readers.size(); ++part) {
            std::optional<ColumnReader>& reader = readers[part];
            const Outcome outcome = reader ? reader->read(record) : Outcome();
            isEmpty = isEmpty && (!outcome.value.isPresent() || outcome.isFallback);
            isUnreadable |= !outcome.value.isPresent() && outcome.value.problem != Problem::None;
            appendKeyPart(key, outcome.value, reader ? scan->parts[part]->plan.type : DataType::String);
        }
        kind == KeyKind::Key ? keys.append(key) : keys.append(digestOf(key));
        // A part that cannot be read has its own finding.
        if (isEmpty && !isUnreadable)
            scan->empty.set(record);
        if (isUnreadable || (isEmpty && kind == KeyKind::Key))
            scan->unkeyed.set(record);
    };
    const Bitmap repeats = repeatsAmong(scan->parts, table);
    std::vector<uint32_t> ids;
    ids.reserve(table.recordCount);
    for (int64_t first = 0; first < table.recordCount; first += recordsPerStep) {
        CUPEL_TRY(job.failIfCancelled());
        for (int64_t record = first; record < std::min(table.recordCount, first + recordsPerStep); ++record)
            if (!repeats.test(record))
                take(record);
        const std::lock_guard lock(index.mutex);
        index.keys.internAll(std::exchange(keys, {}), ids);
    }
    spreadOverRepeats(std::move(ids), repeats, *scan);
    for (const std::optional<ColumnReader>& reader : readers)
        CUPEL_TRY(reader ? reader->status() : Status());
    return scan;
}

} // namespace cupel
