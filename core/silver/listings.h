#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Bronze's rows joined to their mappings. A cell that feeds several columns has a row for each.
ListingPtr silverListing(SilverPtr silver, const Scope& scope);

ListingPtr findingsListing(SilverPtr silver, const Scope& scope);

/// The sheet of one of bronze's tables, with its layouts and findings marked.
ListingPtr sourceListing(SilverPtr silver, int table);

} // namespace cupel
