#include "core/engine/snapshot.h"

namespace cupel {

Result<SnapshotPtr> withOverlaps(const SnapshotPtr& snapshot, Job& job)
{
    if (snapshot->overlaps)
        return snapshot;
    Snapshot complete = *snapshot;
    CUPEL_ASSIGN(complete.overlaps, findOverlaps(*snapshot->gold, job));
    CUPEL_ASSIGN(complete.rowRules, applyRowRules(*snapshot->gold, job));
    CUPEL_ASSIGN(complete.quality, judgeQuality(snapshot->gold, job));
    return std::make_shared<const Snapshot>(std::move(complete));
}

} // namespace cupel
