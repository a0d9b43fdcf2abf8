#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Marks the records of a vendor's later deliveries that would undo a steward's decision: those with the same key and
/// the same text in a cell that was corrected, or in all the cells of a record that was deleted.
Status findSentAgain(Silver& silver);

} // namespace cupel
