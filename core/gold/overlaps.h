#pragma once

#include "core/gold/gold.h"

namespace cupel {

struct Conflict {
    uint32_t row = 0;
    int column = 0;

    auto operator<=>(const Conflict&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

/// What merging records into rows did to their values.
struct Overlaps {
    /// Values that lost to a different one.
    int64_t overwritten = 0;
    /// Ascending.
    std::vector<Conflict> conflicts;

    bool hasConflict(int64_t row, int column) const
    {
        return std::ranges::binary_search(conflicts, Conflict{static_cast<uint32_t>(row), column});
    }
};

using OverlapsPtr = std::shared_ptr<const Overlaps>;

/// Reads only the values of rows that have several records.
Result<OverlapsPtr> findOverlaps(const Gold& gold, Job& job);

/// The members that still have a say in a value, the winner first: from each vendor, those of the last delivery that
/// gave one. If their values differ, that is a conflict.
std::vector<int64_t> contendersOf(const Gold& gold, int64_t row, int column);

/// "605 records become 598 rows; 3 values overwritten; 1 conflict".
QString describeMerge(const Gold& gold, const Overlaps& overlaps);

} // namespace cupel
