#pragma once

#include "core/silver/readers/source_evidence.h"

namespace cupel {

/// Whether its cells are integers as they stand, and not only once they are converted.
bool holdsWholeNumbers(const ColumnPlan& plan, const Source& source, const SourceConventions& conventions);

/// How a source spells its values: as its mapping says, or else its vendor, or else the evidence in its column and
/// then in the table. `ofTable` is asked only where the column leaves doubt.
Result<SourceConventions> findConventions(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                                          const Source& source, const SourceEvidence& evidence,
                                          const std::function<Result<Evidence>()>& ofTable);

} // namespace cupel
