#include "core/silver/scans/key_scan.h"

namespace cupel {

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
    scan->keyIds.reserve(table.recordCount);
    for (int64_t first = 0; first < table.recordCount; first += recordsPerStep) {
        CUPEL_TRY(job.failIfCancelled());

        for (int64_t record = first; record < std::min(table.recordCount, first + recordsPerStep); ++record)
            take(record);
        const std::lock_guard lock(index.mutex);
        index.keys.internAll(std::exchange(keys, {}), scan->keyIds);
    }
    for (const std::optional<ColumnReader>& reader : readers)
        CUPEL_TRY(reader ? reader->status() : Status());
    return scan;
}

} // namespace cupel
