#pragma once

#include "core/base/interner.h"
#include "core/base/job.h"
#include "core/silver/column_reader.h"

// One pass over a table's records each. What they leave is a few bits per record, shared by snapshots until the
// catalog changes something that they depend on.
namespace cupel {

struct Evidence {
    NumberEvidence numbers;
    DateEvidence dates;
};

/// What a table shows whatever its mappings.
struct TableScan {
    std::map<Problem, Bitmap> flawed;
    /// For each attribute beyond the header, the records with a value in it.
    std::map<int, Bitmap> beyondHeader;

    /// The conventions that the whole table shows; found when first asked for. Thread-safe.
    Result<Evidence> evidence(const ChunkStore& store, const Table& table) const;

private:
    mutable std::once_flag m_once;
    mutable Result<Evidence> m_evidence;
};

struct ColumnScan {
    ColumnPlan plan;
    std::vector<Conventions> conventions;
    Bitmap present;
    Bitmap fatal;
    Bitmap warned;
    std::map<Problem, int64_t> problemCounts;

    ColumnReader reader(const ChunkStore& store, const Table& table) const { return {store, table, plan, conventions}; }
};

using ColumnScanPtr = std::shared_ptr<const ColumnScan>;

/// Numbers the distinct keys of a dataset.
struct KeyIndex {
    std::mutex mutex;
    Interner keys;
};

/// Adds one part to a key. Parts are typed values, so that 1.0 and 1 are one key.
void appendKeyPart(std::string& key, const Value& value, DataType type);

struct KeyScan {
    /// A scan per key column; null where the table has none.
    std::vector<ColumnScanPtr> parts;
    std::vector<uint32_t> keyIds;
    Bitmap empty;
};

Result<std::shared_ptr<const TableScan>> scanTable(const ChunkStore& store, const Table& table);
Result<ColumnScanPtr> scanColumn(const ChunkStore& store, const Table& table, const TableScan& whole,
                                 const ColumnPlan& plan, Job& job);
Result<std::shared_ptr<const KeyScan>> scanKeys(const ChunkStore& store, const Table& table,
                                                std::vector<ColumnScanPtr> parts, KeyIndex& index, const Job& job);

} // namespace cupel
