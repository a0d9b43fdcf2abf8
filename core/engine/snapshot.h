#pragma once

#include "core/gold/overlaps.h"

namespace cupel {

/// One dataset at one moment, through all the layers. Immutable, so any thread may read it while edits go on.
struct Snapshot {
    SilverPtr silver;
    GoldPtr gold;
    /// Null until withOverlaps() has compared the merged values.
    OverlapsPtr overlaps;

    const Bronze& bronze() const { return *silver->bronze; }
    const Catalog& catalog() const { return *silver->bronze->catalog; }
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

Result<SnapshotPtr> withOverlaps(const SnapshotPtr& snapshot, Job& job);

} // namespace cupel
