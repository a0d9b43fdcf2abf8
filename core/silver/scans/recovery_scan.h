#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Fills in SilverTable::recoveries.
Status findRecoveries(Silver& silver, const Job& job);

} // namespace cupel
