#pragma once

#include "core/read/format.h"

namespace cupel {

/// Reads an Excel 2003 XML spreadsheet, a sheet per worksheet.
Result<QString> readSpreadsheetMl(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids);

} // namespace cupel
