#include "ui/session/advice.h"

namespace cupel::ui {

std::span<const Candidate> Advice::candidatesFor(const BoardEntry& entry) const
{
    if (entry.state != MappingState::Unmapped)
        return {};
    // A part of the dataset may know the attribute by another of its spellings.
    auto found = std::ranges::find(suggestions, entry.ref, &Suggestion::from);
    if (found == suggestions.end())
        found = std::ranges::find_if(suggestions, [&](const Suggestion& one) {
            return one.from.vendor == entry.ref.vendor && one.spellings.contains(entry.ref.attribute);
        });
    return found == suggestions.end() ? std::span<const Candidate>() : found->candidates;
}

Result<AdvicePtr> buildAdvice(const SnapshotPtr& snapshot, StatisticsCache& statisticsCache, const Job& job)
{
    Advice advice{snapshot};
    CUPEL_ASSIGN(advice.suggestions, suggest(*snapshot->silver, snapshot->silver->scope, job));
    CUPEL_ASSIGN(advice.drift, findDrift(*snapshot->silver, statisticsCache, job));
    for (const Drift& one : advice.drift)
        advice.openDrift[snapshot->bronze().tables[one.table].entry->id] += one.isOpen() ? 1 : 0;
    return std::make_shared<const Advice>(std::move(advice));
}

} // namespace cupel::ui
