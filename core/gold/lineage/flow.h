#pragma once

#include "core/gold/gold.h"

namespace cupel {

/// A value is shown in gold, lost to another, is quarantined, or is left out for any other reason.
inline constexpr std::array flowFates{Fate::InGold, Fate::Superseded, Fate::Quarantined, Fate::Filtered};

/// The values that one source gives a canonical column, by what became of their records.
struct Stream {
    QString vendor;
    /// Empty for a default, a constant or a formula.
    QString attribute;
    /// What is done on the way: "from mg/L", "default", "computed".
    QString treatment;
    /// By one of flowFates.
    std::map<Fate, int64_t> counts;

    int64_t total() const;
};

/// By vendor and attribute. Empty cells are not counted; values that cannot be read are.
Result<std::vector<Stream>> flowOf(const Gold& gold, int column, const Job& job);
ListingPtr flowListing(const std::vector<Stream>& streams);

} // namespace cupel
