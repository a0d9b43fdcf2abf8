#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Adds to the doubts of each of these tables that it repeats an earlier one, or says that it takes its place.
Status addRepeats(Silver& silver, const Scope& tables);

} // namespace cupel
