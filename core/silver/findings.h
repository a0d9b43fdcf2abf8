#pragma once

#include "core/silver/silver.h"

namespace cupel {

struct Finding {
    Problem problem = Problem::None;
    QString message;
    /// It has no record if it is about the whole table.
    Subject subject;
    /// The source cell as written.
    QString text;
};

/// Fills in a table's finding groups and the state of its records, from its scans.
void gatherFindings(Silver& silver, int table);

/// Puts a table's findings into words, as they are asked for.
class FindingReader {
public:
    FindingReader(const Silver& silver, int table) : m_silver(silver), m_table(table) {}

    /// The record must be in the group.
    Result<Finding> read(const FindingGroup& group, int64_t record);

    /// The record's own findings, after any that quarantine the whole table.
    Result<std::vector<Finding>> ofRecord(int64_t record);

private:
    Finding ofTable(const FindingGroup& group) const;
    ColumnReader& readerOf(int column);

    const Silver& m_silver;
    int m_table;
    std::map<int, ColumnReader> m_readers;
};

/// The worst severity and all the messages of those findings that `isWanted`.
CellMark markOf(const std::vector<Finding>& findings, const std::function<bool(const Finding&)>& isWanted);

struct RecordCounts {
    int64_t records = 0;
    int64_t warned = 0;
    int64_t quarantined = 0;
    /// In tables with no attribute mapped to a column, where that is no finding.
    int64_t unmapped = 0;
    int64_t warnings = 0;
    int64_t fatalFindings = 0;

    int64_t valid() const { return records - warned - quarantined - unmapped; }
};

RecordCounts countRecords(const Silver& silver, const Scope& scope);

/// Why records of the scope are not in gold, a sentence for each cause.
QStringList missingReasons(const Silver& silver, const Scope& scope);

} // namespace cupel
