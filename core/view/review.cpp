#include "core/view/review.h"

#include "core/base/text.h"

namespace cupel {

void Review::countRows(const Snapshot& snapshot)
{
    if (!snapshot.overlaps)
        return;
    conflicts = std::ssize(snapshot.overlaps->conflicts);
    brokenRules = snapshot.rowRules->count(Severity::Fatal);
    ruleWarnings = snapshot.rowRules->count(Severity::Warning);
}

QString Review::describeRecords() const
{
    QStringList parts{tr("%1 valid").arg(grouped(counts.valid()))};
    if (counts.warned > 0)
        parts << tr("%1 with warnings").arg(grouped(counts.warned));
    if (counts.quarantined > 0)
        parts << tr("%1 quarantined").arg(grouped(counts.quarantined));
    if (counts.leftOut() > 0)
        parts << tr("%1 left out").arg(grouped(counts.leftOut()));
    if (counts.unmapped > 0)
        parts << tr("%1 with nothing mapped").arg(grouped(counts.unmapped));
    return counted(counts.records, tr("%1 record"), tr("%1 records")) + ": " + parts.join(", ");
}

QString Review::describeUnmapped() const
{
    return counted(std::ssize(unmapped), tr("%1 attribute unmapped"), tr("%1 attributes unmapped"));
}

QString Review::describeGaps() const
{
    QStringList parts{counted(counts.quarantined, tr("%1 record quarantined"), tr("%1 records quarantined")),
                      describeUnmapped()};
    if (conflicts > 0)
        parts << counted(conflicts, tr("%1 conflict"), tr("%1 conflicts"));
    if (brokenRules > 0)
        parts << counted(brokenRules, tr("%1 broken rule"), tr("%1 broken rules"));
    return parts.join(", ");
}

Review reviewOf(const Snapshot& snapshot, const Scope& scope)
{
    return reviewOf(snapshot, scope, boardEntries(*snapshot.silver, scope));
}

Review reviewOf(const Snapshot& snapshot, const Scope& scope, const std::vector<BoardEntry>& entries)
{
    const Silver& silver = *snapshot.silver;
    Review review{countRecords(silver, scope), {}, 0, missingReasons(silver, scope)};
    review.countRows(snapshot);
    std::ranges::copy_if(entries, std::back_inserter(review.unmapped), &BoardEntry::needsMapping);
    return review;
}

} // namespace cupel
