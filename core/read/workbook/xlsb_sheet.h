#pragma once

#include "core/read/workbook/sheet_writer.h"
#include "core/read/workbook/xlsx_book.h"

namespace cupel {

/// As readXlsxSheet(), for a worksheet of binary records.
Status readXlsbSheet(const XlsxBook::Worksheet& sheet, const XlsxBook& book, SheetWriter& writer);

} // namespace cupel
