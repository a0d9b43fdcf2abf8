#pragma once

#include "core/read/workbook/sheet_writer.h"
#include "core/read/workbook/xlsx_book.h"

namespace cupel {

/// Streams the cells and merges of one worksheet into the writer's current sheet.
Status readXlsxSheet(const XlsxBook::Worksheet& sheet, const XlsxBook& book, SheetWriter& writer);

} // namespace cupel
