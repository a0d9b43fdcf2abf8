#pragma once

#include "core/read/layout/lines.h"

namespace cupel {

/// The name over each lane, from the layout's first; empty where there is none. One header line is taken as
/// written. Several are joined by spaces, a merged cell or a group's name counting for all the lanes under it.
QStringList headerNames(const SheetView& sheet, const Layout& layout);

/// Which of the lines is the header, past any titles. There must be a line.
size_t findHeader(Lines lines);

/// Whether the first line is plainly a record like those after it.
bool isRecordLike(Lines lines);

/// The unit in a cell of a unit line, without brackets; empty for a marker such as `-` or `UNITS`.
QString unitIn(std::string_view cell);

/// The lane whose cell in the unit line is that of this one: the first of those that are merged.
int64_t laneOfUnit(const SheetView& sheet, const Layout& layout, int64_t lane);

/// Takes into the header the lines around `lines[header]` that belong to it, and notes a line of units.
void growHeader(const SheetView& sheet, Lines lines, size_t header, Layout& layout);

} // namespace cupel
