#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// The deliveries that give no value to a column which most others fill.
Status addHoles(Silver& silver, const Scope& tables);

} // namespace cupel
