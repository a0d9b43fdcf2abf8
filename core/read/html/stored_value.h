#pragma once

#include "core/read/html/fragment.h"
#include "core/read/workbook/value_speller.h"

namespace cupel {

/// A cell's value, where a spreadsheet program or a portal has said more than the cell shows. Otherwise `shown`.
/// `format` may be null.
CellText storedValue(const GumboNode& cell, std::string_view shown, const NumberFormat* format, ValueSpeller& speller);

} // namespace cupel
