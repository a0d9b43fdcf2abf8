#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Adds what a table leaves open that the others of its feed do not: a unit, or which column a repeated name is.
void addFeedDoubts(Silver& silver, const Scope& tables);

} // namespace cupel
