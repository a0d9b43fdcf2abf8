#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Fills in each table's `doubts`: what its header, its totals and the other files say that its values leave out.
Status findDoubts(Silver& silver);

} // namespace cupel
