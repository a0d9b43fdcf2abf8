#include "core/engine/what_if.h"

#include "core/base/text.h"
#include "core/silver/findings.h"

namespace cupel {
namespace {

Result<WhatIf> describeRows(const SnapshotPtr& preview, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after, withOverlaps(preview, job));
    WhatIf outcome{describeMerge(*after->gold, *after->overlaps)};
    const int64_t quarantined = countRecords(*after->silver, after->silver->scope).quarantined;
    if (quarantined > 0)
        outcome.text += "; " + tr("%1 quarantined").arg(grouped(quarantined));
    outcome.severity = after->overlaps->conflicts.empty() ? Severity::Valid : Severity::Warning;
    return outcome;
}

} // namespace

Result<WhatIf> whatIfMapped(Project& project, const AttributeRef& from, const QString& columnId, MapMode mode, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after,
                 project.preview(
                     from.dataset, [&](Edit& edit) { return mapAttribute(edit, from, columnId, mode); }, job));
    CUPEL_ASSIGN(const CanonicalColumn* definition, existingColumn(after->catalog(), from.dataset, columnId));
    const Silver& silver = *after->silver;
    const int column = silver.columnIndex(definition->columnId);
    const auto isNew = [&](const Mappings& mappings) {
        return !mappings.empty() && attributeOf(*mappings.front()) == from;
    };
    int64_t values = 0;
    int64_t read = 0;
    std::map<Problem, int64_t> problems;
    for (const int table : silver.scope) {
        if (std::ranges::none_of(silver.tables[table].mappings, isNew))
            continue;
        const ColumnScan& scan = *silver.tables[table].columns[column];
        Bitmap either = scan.present;
        values += (either |= scan.fatal).count();
        read += either.count() - scan.fatal.count();
        for (const auto& [problem, count] : scan.problemCounts)
            problems[problem] += count;
    }
    WhatIf outcome{values == 0 ? tr("No values to read") : tr("%1 of %2 read").arg(grouped(read), grouped(values))};
    for (const auto& [problem, count] : problems) {
        outcome.text += ", " + grouped(count) + ' ' + summaryOf(problem);
        outcome.severity = std::max(outcome.severity, severityOf(problem));
    }
    if (definition->isKey) {
        CUPEL_ASSIGN(const WhatIf rows, describeRows(after, job));
        outcome = {outcome.text + "; " + rows.text, std::max(outcome.severity, rows.severity)};
    }
    return outcome;
}

Result<WhatIf> whatIfMerged(Project& project, const QString& dataset, const Command& command, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after, project.preview(dataset, command, job));
    return describeRows(after, job);
}

} // namespace cupel
