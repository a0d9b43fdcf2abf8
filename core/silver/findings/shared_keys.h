#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Where a key merges records, compares those of a table with the ones that they take the place of in the vendor's
/// table before: they may be older versions, or other records under names that are used again.
Result<std::optional<FindingGroup>> doubtOfSharedKeys(const Silver& silver, int table, int earlier);

} // namespace cupel
