#pragma once

#include "core/gold/findings/disagreement.h"
#include "core/gold/gold.h"

namespace cupel {

struct Conflict {
    uint32_t row = 0;
    int column = 0;
    Disagreement level = Disagreement::None;

    auto operator<=>(const Conflict&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

/// What merging records into rows did to their values.
struct Overlaps {
    /// Values that lost to a different one.
    int64_t overwritten = 0;
    /// By column, the records whose value the same vendor's next version changed.
    std::vector<Bitmap> revised;
    /// The open ones, ascending.
    std::vector<Conflict> conflicts;

    bool hasConflict(int64_t row, int column) const;
};
using OverlapsPtr = std::shared_ptr<const Overlaps>;

/// Reads only the values of rows that have several records.
Result<OverlapsPtr> findOverlaps(const Gold& gold, Job& job);

/// How badly a value's contenders differ; None also if a pick was made among all of them.
Disagreement openDisagreement(const Gold& gold, int64_t row, int column, std::span<const HeldValue> contenders);
/// The same vendor's next record of the row that has a value for the column, or -1.
int64_t successorOf(const Gold& gold, int64_t row, int column, int64_t member);

/// "605 records become 598 rows; 3 values overwritten; 1 conflict".
QString describeMerge(const Gold& gold, const Overlaps& overlaps);

} // namespace cupel
