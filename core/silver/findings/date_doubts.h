#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Adds to a table's doubts that a column's dates may have day and month swapped, or lack the times beside them.
Status addDateDoubts(Silver& silver, int table, int column);

} // namespace cupel
