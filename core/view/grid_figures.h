#pragma once

#include "core/base/job.h"
#include "core/listing/listing.h"

namespace cupel {

// What a grid says about its cells, beside showing them.

struct DistinctValues {
    /// With their counts, in the order of a sort.
    std::vector<std::pair<QString, int64_t>> values;
    /// There are more than 10,000, and these are the first that came.
    bool isCut = false;
};
Result<DistinctValues> distinctValuesIn(const Listing& listing, int column, Job& job);

/// "Count 12 · Sum 1,204.50 · Mean 100.38", of these columns in the area's rows. The sum is exact, and leaves out
/// non-detects, saying so. Empty past five million cells.
Result<QString> describeCells(const Listing& listing, const Area& area, const std::vector<int>& columns,
                              const Job& job);

/// The first of 200,000 rows from `start` on, and then from the top, in which the column of this name is not what it
/// was; or the row -1.
Result<std::optional<CellPosition>> firstChangeIn(const Listing& now, const Listing& before, const QString& name,
                                                  int64_t start, const Job& job);

} // namespace cupel
