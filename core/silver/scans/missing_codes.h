#pragma once

#include "core/silver/plans/column_plan.h"

namespace cupel {

/// The records whose cell is a number such as 6999 or 99.99, if that is far beyond the source's other values. Which
/// numbers are so is settled on the first records of a long table.
Result<Bitmap> outlyingCodesIn(const ChunkStore& store, const Table& table, const Source& source);

} // namespace cupel
