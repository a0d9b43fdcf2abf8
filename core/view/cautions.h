#pragma once

#include "core/engine/snapshot.h"
#include "core/silver/silver.h"

namespace cupel {

// What does not block a release, and should be read before one.

/// What is taken for granted of an attribute's values in one column: "in mg/kg". Empty for nothing.
QString assumptionOf(const Silver& silver, int table, int attribute, int column);

/// A sentence for the warnings of each cause, and one for the assumptions, and those on QC and standards if the
/// snapshot has its overlaps.
QStringList cautionsOf(const Snapshot& snapshot);

} // namespace cupel
