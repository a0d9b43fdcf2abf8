#pragma once

#include "core/read/shape/arrangement.h"

#include <map>

namespace cupel {

/// Whether a lane has names, dates or codes, which may be filled down, and not amounts, which may not.
bool holdsLabels(Lines records, size_t lane, const QString& name);

/// Whether it is a mark such as `"` that stands for the cell above.
bool isDitto(std::string_view cell);

/// The lanes in which labels are merged down several of the records.
Lanes lanesOfMergedLabels(const SheetView& sheet, const Layout& layout, Lines records);

/// For each of the shape's merged and filled lanes, the cell whose label covers each row. No label reaches into one
/// of `sectionStarts`, which are rows.
std::map<int64_t, CellPath> labelPaths(const SheetView& sheet, const Layout& layout, const Arrangement& arrangement,
                                       const Bitmap& sectionStarts);

} // namespace cupel
