#pragma once

#include "core/engine/snapshot.h"

namespace cupel {

// What a change to a canonical column would affect.

/// "“ph” has 3 mappings (Alder, Birch), 1 rule, and 598 values in gold."
QString describeDependents(const Snapshot& snapshot, int column);
/// What a new name would affect.
QString describeRenaming(const Snapshot& snapshot, int column);

} // namespace cupel
