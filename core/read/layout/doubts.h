#pragma once

#include "core/read/layout/lines.h"

namespace cupel {

/// The lines near a table that look like its records and yet are in none of the sheet's `tables`: above its header,
/// left out of it, or past its end. A proposal can be wrong, and a lost record must not go unnoticed.
std::vector<int64_t> doubtfulLines(const SheetView& sheet, const Layout& layout, std::span<const Layout> tables);

} // namespace cupel
