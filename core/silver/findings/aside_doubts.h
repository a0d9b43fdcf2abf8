#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Adds what a workbook hides, remarks on or shows in other ways among the cells that feed a column.
void addAsideDoubts(Silver& silver, int index, int column);

} // namespace cupel
