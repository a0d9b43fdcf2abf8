#pragma once

#include "core/read/workbook/biff_record.h"
#include "core/read/workbook/cell_styles.h"

// What xls and xlsb store in the same way.
namespace cupel {

std::string_view biffErrorText(uint8_t code);

/// Thirty bits of an integer or of a double's top, and a flag for hundredths.
double decodeRk(uint32_t rk);

/// From a font's flags, and its field for superscript and subscript.
Lettering biffLettering(uint16_t flags, uint16_t script);

/// Runs that are out of order are dropped.
TextRuns runsIn(const QString& text, const std::vector<FontRun>& runs, const CellStyles& styles);

} // namespace cupel
