#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// What a column's own figures, or those of a balance beside them, say against the way in which it is read.
Status addFigureDoubts(Silver& silver, int index);

} // namespace cupel
