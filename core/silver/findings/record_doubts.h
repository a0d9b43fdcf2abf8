#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Records that may be none, that a remark voids, or that come twice; and a sheet that is hidden.
Status addRecordDoubts(Silver& silver, int index);

} // namespace cupel
