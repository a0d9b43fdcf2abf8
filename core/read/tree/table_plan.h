#pragma once

#include "core/read/grid.h"
#include "core/read/tree/tree.h"

#include <QStringList>

namespace cupel {

struct PlannedColumn {
    ShapeId shape = 0;
    QString name;
    ColumnOrigin origin;
    /// Whether a record's own value, or that of something around the record.
    bool isInRecord = false;
    /// An array at this shape is written as JSON text.
    bool takesArrays = false;
};

/// How a part of a tree becomes a sheet.
struct TablePlan {
    QString sheet;
    /// The shapes from the file down to that of the records.
    std::vector<ShapeId> path;
    /// In the order of the file, and for the format to name.
    std::vector<PlannedColumn> columns;
    /// Collections and very long values beside the records, which no column holds.
    std::vector<ShapeId> passedOver;
    /// Each record is an array of cells, and there are no columns to name.
    bool isHeadless = false;
    /// Something that could hold records and has none gets a row for its own fields.
    bool keepsChildless = false;

    ShapeId record() const { return path.back(); }
};

/// A row per node of shape `record`, with the fields of what encloses it as far up as `root`.
/// `otherRecords` have sheets of their own, and are passed over even if they do not repeat.
TablePlan planTable(const Tree& tree, ShapeId root, ShapeId record, const std::vector<ShapeId>& otherRecords = {});

/// The names of the shapes below `above`, down to `id`.
QStringList namesBetween(const Tree& tree, ShapeId above, ShapeId id);

/// Grows with the number and the width of the records that a shape would give. The heaviest is proposed.
int64_t weightOf(const Tree& tree, ShapeId id);

} // namespace cupel
