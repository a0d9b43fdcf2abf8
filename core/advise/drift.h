#pragma once

#include "core/advise/value_statistics.h"
#include "core/catalog/edit.h"

namespace cupel {

/// One way in which a table differs from its vendor's earlier ones.
struct Drift {
    int table = 0;
    /// -1 if it is gone, or if this is about the whole table.
    int attribute = -1;
    /// What an acknowledgement of it has; with a time once it is seen. To map or ignore a new attribute is to see it.
    Acknowledgement key;
    QString before;
    QString after;
    QString message;

    bool isOpen() const { return key.seenAt.isEmpty(); }
};

/// In the order in which the tables were received.
Result<std::vector<Drift>> findDrift(const Silver& silver, StatisticsCache& statisticsCache, const Job& job);

/// How many are open, and what the first few are; or nothing.
QString describeOpenDrift(const Silver& silver, const std::vector<Drift>& drift);

void acknowledge(Edit& edit, const std::vector<Drift>& drift);

/// The open ones first.
ListingPtr driftListing(const Silver& silver, const std::vector<Drift>& drift, const Scope& scope);

/// The scope's tables that still count, by time received.
Scope inOrderReceived(const Silver& silver);

} // namespace cupel
