#pragma once

#include "core/advise/drift.h"
#include "core/advise/suggestions.h"
#include "core/engine/snapshot.h"

namespace cupel::ui {

/// Suggestions and drift for a whole dataset. They follow the project view a moment later. Immutable.
struct Advice {
    SnapshotPtr snapshot;
    std::vector<Suggestion> suggestions;
    std::vector<Drift> drift;
    /// By the id of a table.
    QHash<int64_t, int64_t> openDrift;

    /// Best first; empty if there are none.
    std::span<const Candidate> candidatesFor(const BoardEntry& entry) const;
    int64_t openDriftOf(int64_t tableId) const { return openDrift.value(tableId); }
};
using AdvicePtr = std::shared_ptr<const Advice>;

Result<AdvicePtr> buildAdvice(const SnapshotPtr& snapshot, StatisticsCache& statisticsCache, const Job& job);

} // namespace cupel::ui
