#pragma once

#include "core/silver/scans/column_scan.h"

namespace cupel {

/// A row filter as it applies to one table. It looks at an attribute, or else at a canonical column.
struct FilterPlan {
    Input cell;
    ColumnScanPtr column;
    FilterTest test = FilterTest::Is;
    QString argument;

    bool operator==(const FilterPlan&) const = default;
};

struct FilterScan {
    FilterPlan plan;
    Bitmap caught;
};
using FilterScanPtr = std::shared_ptr<const FilterScan>;

/// Letter case does not count in a list of values. A value that cannot be read is caught by no test.
Result<FilterScanPtr> scanFilter(const ChunkStore& store, const Table& table, FilterPlan plan, const Job& job);

/// The filter's reason, or else its test: "TYPE is not N".
QString describeFilter(const RowFilter& filter, const Catalog& catalog);

} // namespace cupel
