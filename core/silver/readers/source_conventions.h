#pragma once

#include "core/base/job.h"
#include "core/silver/plans/column_plan.h"
#include "core/silver/scans/table_scan.h"

namespace cupel {

/// Those of the mapping, or else of the vendor.
std::optional<NumberRules> declaredRules(const ColumnPlan& plan, const Source& source);

/// Whether its cells are integers as they stand, and not only once they are converted.
bool holdsWholeNumbers(const ColumnPlan& plan, const Source& source, const SourceConventions& conventions);

/// How a source spells its values: as its mapping says, or else its vendor, or else the evidence in its column and
/// then in the table. `ofTable` is asked only where the column leaves doubt.
Result<SourceConventions> findConventions(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                                          const Source& source, const std::function<Result<Evidence>()>& ofTable,
                                          const Job& job);

} // namespace cupel
