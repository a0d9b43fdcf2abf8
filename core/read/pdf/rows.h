#pragma once

#include "core/read/pdf/columns.h"

namespace cupel::pdf {

/// Gives the table its records. Wrapped text joins its row, but two numbers of one column never share a cell.
void addRecords(LineSpan lines, const PrintedColumns& columns, const Rulings& level, PrintedTable& table);

} // namespace cupel::pdf
