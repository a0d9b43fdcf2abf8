#pragma once

#include "core/listing/listing.h"
#include "core/silver/silver.h"

namespace cupel {

struct Finding {
    Problem problem = Problem::None;
    /// Once it is waived, a fatal finding is a warning and a warning is nothing.
    Severity severity = Severity::Valid;
    /// What is wrong, for the vendor; and that with the remedy or the waiver, for the steward.
    QString fault;
    QString message;
    /// It has no record if it is about the whole table.
    Subject subject;
    /// The source cell as written.
    QString text;
    /// The flag or the unit, of a finding about one.
    QString flag;
    QString unit;
    const Decision* waiver = nullptr;
};

/// Puts a table's findings into words, as they are asked for.
class FindingReader {
public:
    FindingReader(const Silver& silver, int table) : m_silver(silver), m_table(table) {}

    /// The record must be in the group.
    Result<Finding> read(const FindingGroup& group, int64_t record);
    /// The record's own findings, after any that quarantine the whole table.
    Result<std::vector<Finding>> ofRecord(int64_t record);

private:
    QString locateInTable(const FindingGroup& group, Finding& finding) const;
    Result<QString> locateInColumn(const FindingGroup& group, Finding& finding);
    void locateFlaw(Finding& finding) const;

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
    int64_t filtered = 0;
    int64_t deleted = 0;
    /// In deliveries that are withdrawn or replaced.
    int64_t withdrawn = 0;
    /// In tables with no attribute mapped to a column, where that is no finding.
    int64_t unmapped = 0;
    /// They are among the valid and the warned.
    int64_t qcSamples = 0;
    // Findings that are not waived.
    int64_t warnings = 0;
    int64_t fatalFindings = 0;
    /// Of those, the ones that only say that a mapping is still to be made.
    int64_t waiting = 0;

    int64_t leftOut() const { return filtered + deleted + withdrawn; }
    int64_t valid() const { return records - warned - quarantined - unmapped - leftOut(); }
};
RecordCounts countRecords(const Silver& silver, const Scope& scope);

/// Why records of the scope are not in gold, a sentence for each cause.
QStringList missingReasons(const Silver& silver, const Scope& scope);
/// Why a record is filtered, deleted, withdrawn, replaced or set apart; empty if it is none of them.
QString reasonLeftOut(const Silver& silver, int table, int64_t record);
/// "typo (by ana, 2025-03-04)".
QString reasonOf(const Decision& decision);

} // namespace cupel
