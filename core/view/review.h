#pragma once

#include "core/engine/snapshot.h"
#include "core/silver/findings/findings.h"
#include "core/view/board.h"

namespace cupel {

/// The open work in some tables.
struct Review {
    RecordCounts counts;
    /// Attributes with values that are neither mapped nor ignored.
    std::vector<BoardEntry> unmapped;
    /// In the whole dataset; 0 until the snapshot has its overlaps.
    int64_t conflicts = 0;
    /// Why records are not in gold.
    QStringList missing;
    // Rows that break a rule across columns, counted as the conflicts are.
    int64_t brokenRules = 0;
    int64_t ruleWarnings = 0;

    /// Takes the counts of conflicts and broken rules, if the snapshot has them.
    void countRows(const Snapshot& snapshot);
    /// "605 records: 598 valid, 4 with warnings, 3 quarantined".
    QString describeRecords() const;
    /// "2 attributes unmapped".
    QString describeUnmapped() const;
    /// What an export of gold lacks: "3 records quarantined, 2 attributes unmapped".
    QString describeGaps() const;
};

Review reviewOf(const Snapshot& snapshot, const Scope& scope);
/// Where the scope's entries are at hand.
Review reviewOf(const Snapshot& snapshot, const Scope& scope, const std::vector<BoardEntry>& entries);

} // namespace cupel
