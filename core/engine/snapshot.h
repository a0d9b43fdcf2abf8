#pragma once

#include "core/gold/findings/overlaps.h"
#include "core/gold/findings/row_rules.h"
#include "core/gold/quality/quality.h"

namespace cupel {

/// One dataset at one moment, through all the layers. Immutable, so any thread may read it while edits go on.
struct Snapshot {
    SilverPtr silver;
    GoldPtr gold;
    // Both are null until withOverlaps() has looked at the merged rows.
    OverlapsPtr overlaps;
    RowRuleResultsPtr rowRules;
    /// Null until then too, and for a dataset with no roles, details or standards.
    QualityPtr quality;
    /// "Release spring, reviewed by…" or "As of…"; empty for today's.
    QString state;
    /// The name of the release that it is.
    QString release;

    const Bronze& bronze() const { return *silver->bronze; }
    const Catalog& catalog() const { return *silver->bronze->catalog; }
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

Result<SnapshotPtr> withOverlaps(const SnapshotPtr& snapshot, Job& job);

} // namespace cupel
