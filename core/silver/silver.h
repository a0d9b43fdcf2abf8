#pragma once

#include "core/base/spans.h"
#include "core/silver/mapping_index.h"
#include "core/silver/scans.h"

namespace cupel {

/// The findings of one cause in one table, as bits until someone looks at them.
struct FindingGroup {
    /// None for those of a column, whose problem varies by record.
    Problem problem = Problem::None;
    Severity severity = Severity::Valid;
    /// Null for one finding about the whole table.
    const Bitmap* records = nullptr;
    int64_t count = 1;
    int column = -1;
    int attribute = -1;
};

struct SilverTable {
    /// Per attribute.
    std::vector<Mappings> mappings;
    /// Per canonical column; null where nothing is mapped to it.
    std::vector<ColumnScanPtr> columns;
    std::shared_ptr<const TableScan> whole;
    std::shared_ptr<const KeyScan> keys;

    std::vector<FindingGroup> findings;
    Bitmap fatal;
    Bitmap warned;
    /// A finding about the whole table quarantines every record.
    bool isHeld = false;
    /// Whether any attribute feeds a column. If none does, the records have nothing to give to gold.
    bool isMapped = false;

    bool passes(int64_t record) const { return isMapped && !isHeld && !fatal.test(record); }
    Severity statusOf(int64_t record) const
    {
        return isHeld || fatal.test(record) ? Severity::Fatal
               : warned.test(record)        ? Severity::Warning
                                            : Severity::Valid;
    }
};

/// One dataset's share of bronze, mapped and checked.
struct Silver {
    BronzePtr bronze;
    QString dataset;
    std::vector<const CanonicalColumn*> columns;
    /// Indexes into `columns`.
    std::vector<int> keyColumns;
    std::shared_ptr<KeyIndex> keyIndex;
    /// The dataset's tables.
    Scope scope;
    /// One for each table of bronze; empty outside the scope.
    std::vector<SilverTable> tables;
    /// Numbers all the dataset's records, with a part for each table of bronze.
    Spans records;

    /// The index of the canonical column with this id, or -1.
    int columnIndex(const QString& columnId) const;
    QString keyNames() const;

    /// The column must be mapped in that table.
    ColumnReader reader(int table, int column) const
    {
        return tables[table].columns[column]->reader(*bronze->store, bronze->table(table));
    }

    /// What gold would show of these records for a column: the value, after its qualifier if it has one.
    Result<TextColumn> read(Rows recordNumbers, int column) const;

private:
    friend class SilverBuilder;
    QHash<QString, int> m_columnIndexes;
};

using SilverPtr = std::shared_ptr<const Silver>;

/// Scans only what differs from each of `earlier`.
Result<SilverPtr> buildSilver(BronzePtr bronze, const QString& dataset, const std::vector<SilverPtr>& earlier,
                              Job& job);

} // namespace cupel
