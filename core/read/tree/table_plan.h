#pragma once

#include "core/read/grid.h"
#include "core/read/tree/tree.h"

#include <QStringList>

namespace cupel {

struct PlannedColumn {
    BranchId branch = 0;
    QString name;
    ColumnOrigin origin;
    /// Whether a record's own value, or that of something around the record.
    bool isInRecord = false;
    /// An array at this branch is written as JSON text.
    bool takesArrays = false;
};

/// How a part of a tree becomes a sheet.
struct TablePlan {
    QString sheet;
    /// The branches from the file down to that of the records.
    std::vector<BranchId> path;
    /// In the order of the file, and for the format to name.
    std::vector<PlannedColumn> columns;
    /// Collections and very long values beside the records, which no column holds.
    std::vector<BranchId> passedOver;
    /// Each record is an array of cells, and there are no columns to name.
    bool isHeadless = false;
    /// Something that could hold records and has none gets a row for its own fields.
    bool keepsChildless = false;

    BranchId record() const { return path.back(); }
};

/// A row per node of branch `record`, with the fields of what encloses it as far up as `root`.
/// `otherRecords` have sheets of their own, and are passed over even if they do not repeat.
TablePlan planTable(const Tree& tree, BranchId root, BranchId record, const std::vector<BranchId>& otherRecords = {});

/// The names of the branches below `above`, down to `id`.
QStringList namesBetween(const Tree& tree, BranchId above, BranchId id);

/// Grows with the number and the width of the records that a branch would give. The heaviest is proposed.
int64_t weightOf(const Tree& tree, BranchId id);

} // namespace cupel
