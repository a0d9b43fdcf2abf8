#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Adds what a workbook hides, remarks on or shows in other ways among the cells that feed a column.
void addAsideDoubts(Silver& silver, int index, int column);

/// What may be about a whole record: a colour that has a key, or a comment on a cell that gold does not use.
void addAsidesOfRecords(Silver& silver, int index);

} // namespace cupel
