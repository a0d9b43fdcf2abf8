#pragma once

#include "core/gold/gold.h"

namespace cupel {

/// A row for each value that differs between two states of gold, with its cause. Rows are matched by key, or by their
/// source position unless both states merge by the same key; columns are matched by id.
Result<ListingPtr> diffListing(const GoldPtr& before, const GoldPtr& after, Job& job);

} // namespace cupel
