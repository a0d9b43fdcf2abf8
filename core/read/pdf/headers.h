#pragma once

#include "core/read/pdf/columns.h"

namespace cupel::pdf {

/// How many of the lines, from the first, name the columns.
size_t headerLinesOf(LineSpan lines, Stretch across, const Rulings& level);

/// Gives the table its header's rows: wrapped names become one cell, and a name over several columns spans them.
void addHeader(LineSpan lines, const PrintedColumns& columns, const Rulings& level, PrintedTable& table);

} // namespace cupel::pdf
