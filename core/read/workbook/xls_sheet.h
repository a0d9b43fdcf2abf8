#pragma once

#include "core/read/workbook/sheet_writer.h"
#include "core/read/workbook/xls_book.h"

namespace cupel {

/// Reads the cells and merges of the worksheet that `stream` begins with into the writer's current sheet.
Status readXlsSheet(std::string_view stream, const XlsBook& book, SheetWriter& writer);

} // namespace cupel
