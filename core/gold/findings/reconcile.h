#pragma once

#include "core/gold/gold.h"

namespace cupel {

struct Reconciliation {
    /// A row for each key, or for each value that differs; what needs a look comes first.
    ListingPtr listing;
    // Counts of keys.
    int64_t onlyInFirst = 0;
    int64_t onlyInSecond = 0;
    int64_t differing = 0;
    int64_t agreeing = 0;
    /// Records of either source that take no part.
    int64_t quarantined = 0;

    QString describe() const;
};

/// Matches rows by key and columns by name. Values are compared where both have one, with the first's tolerance.
Result<Reconciliation> reconcile(const GoldPtr& first, const GoldPtr& second, const Job& job);

} // namespace cupel
