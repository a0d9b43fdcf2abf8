#pragma once

#include "core/read/shape/blocks.h"
#include "core/read/shape/sheet_lines.h"

namespace cupel {

/// Finds the labelled values and the titles around each block, and takes their lines out of its neighbour's records.
void findBlockFields(const SheetView& sheet, const Layout& layout, Blocks& found);

} // namespace cupel
