#pragma once

#include "core/silver/plans/column_plan.h"

namespace cupel {

/// The records whose cell is a number such as 6999 or 99.99, if that is far beyond the source's other values. Which
/// numbers are so is settled on the first records of a long table.
Result<Bitmap> outlyingCodesIn(const ChunkStore& store, const Table& table, const Source& source);
/// Those with a date that programs write for none, such as 1900-01-01, if it is among the first records.
Result<Bitmap> placeholderDatesIn(const ChunkStore& store, const Table& table, const Source& source);

} // namespace cupel
