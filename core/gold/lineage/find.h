#pragma once

#include "core/gold/gold.h"

namespace cupel {

/// The records whose key has this text in it, in any letter case, whatever became of them. Exact matches come first.
/// The parts of a key may be given with commas between them. It lists the first 1,000.
Result<ListingPtr> findSample(const GoldPtr& gold, const QString& text, const Job& job);

} // namespace cupel
