#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Fills in each table's `doubts`: what its header, its totals and the other files say that its values leave out.
Status findDoubts(Silver& silver);

/// A table's `ownDoubts` stay as they are while both of these hold, and its time received stays.
bool doubtsAlike(const Silver& a, const Silver& b);
bool haveSameDoubts(const SilverTable& a, const SilverTable& b);

} // namespace cupel
