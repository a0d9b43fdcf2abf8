#pragma once

#include "core/base/job.h"
#include "core/listing/conditions.h"
#include "core/listing/listing.h"

// Filtering, sorting and searching any listing, by scanning it in batches.
namespace cupel {

struct Filter {
    QString text;
    /// -1 for any column.
    int column = -1;
    /// The whole cell must be the text. Otherwise it must contain it, in any letter case.
    bool isExact = false;

    /// Those of the filter arrows. One on a column that the listing lacks is an error.
    Conditions conditions;

    bool hasText() const { return isExact || !text.isEmpty(); }
    bool isSet() const { return hasText() || !conditions.empty(); }
    bool operator==(const Filter&) const = default;
};

struct Sorting {
    /// -1 for the listing's own order.
    int column = -1;
    bool isDescending = false;

    bool operator==(const Sorting&) const = default;
};

/// Sorting is stable, with numbers by value and before text, and empty cells last in either direction.
Result<ListingPtr> viewOf(const ListingPtr& listing, const Filter& filter, Sorting sorting, Job& job);

/// These rows of the listing, in this order.
ListingPtr subsetOf(ListingPtr listing, std::vector<uint32_t> rows);

/// The first matching cell after `after`, row by row, going on from the top at the end.
Result<std::optional<CellPosition>> findNext(const Listing& listing, const Filter& filter, CellPosition after,
                                             Job& job);

} // namespace cupel
