#pragma once

#include "core/read/shape/arrangement.h"

namespace cupel {

/// A cell of the header, with its trimmed text.
struct HeaderCell {
    Spot spot;
    QString text;
};

/// For each of the lanes, the cell that stands over it in each line of the header. A merged cell stands over all its
/// lanes, and so does one with empty cells to its side in any line but the last.
std::vector<std::vector<HeaderCell>> headerCellsOver(const SheetView& sheet, const Layout& layout, const Lanes& lanes);

/// The attribute that `* Budget` names.
QString nameOfPattern(const QString& pattern);

/// The shape's lanes across, as groups that each give a record.
struct Groups {
    int count = 0;
    /// The values in the header, then the attributes of a group, then any units in brackets. Placements in the header
    /// have as their `path` its line, from 0.
    std::vector<ShapedAttribute> attributes;
    /// Those that belong to a group. Other lanes of the shape fit none of its names.
    Lanes lanes;
    /// The lane before the groups whose header names one of their values, as `Depth` may, and its own name.
    int64_t cornerLane = -1;
    QString cornerName;
};

Groups groupsAcross(const SheetView& sheet, const Layout& layout);

/// Checks each row's totals against its groups. A lane that agrees throughout counts as one total.
void checkTotalsAcross(const SheetView& sheet, const Layout& layout, const Groups& groups, Arrangement& arrangement);

} // namespace cupel
