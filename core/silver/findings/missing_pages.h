#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// A file may say how many records there are, or that another page follows. The feed's other files may be those
/// pages.
Status addMissingPages(Silver& silver, const Scope& tables);

} // namespace cupel
