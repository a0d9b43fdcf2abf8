#pragma once

#include "core/silver/silver.h"
#include "core/silver/surroundings.h"

namespace cupel {

Result<std::vector<DecidedRecord>> decidedRecordsOf(const Silver& silver);

/// Marks the records of a vendor's later deliveries that would undo a steward's decision: those with the same key and
/// the same text in a cell that was corrected, or in all the cells of a record that was deleted.
Status findSentAgain(Silver& silver, const std::vector<DecidedRecord>& elsewhere);

} // namespace cupel
