#include "ui/session/project_view.h"

namespace cupel::ui {
namespace {

/// An attribute's preview changes only with the tables that it was taken from.
using PreviewKey = std::vector<std::pair<const Table*, int>>;

PreviewKey keyOf(const Bronze& bronze, const BoardEntry& entry)
{
    PreviewKey key;
    for (const Occurrence& occurrence : {entry.occurrences.front(), entry.occurrences.back()})
        key.emplace_back(&bronze.table(occurrence.table), occurrence.attribute);
    return key;
}

Status addAttributePreviews(ProjectView& projectView, const ProjectViewPtr& previous, const Job& job)
{
    std::map<PreviewKey, const AttributePreview*> known;
    for (size_t i = 0; previous && i < previous->entries.size(); ++i)
        known[keyOf(previous->bronze(), previous->entries[i])] = &previous->attributePreviews[i];
    projectView.attributePreviews.resize(projectView.entries.size());
    std::vector<size_t> unknown;
    for (size_t i = 0; i < projectView.entries.size(); ++i) {
        if (const auto same = known.find(keyOf(projectView.bronze(), projectView.entries[i])); same != known.end())
            projectView.attributePreviews[i] = *same->second;
        else
            unknown.push_back(i);
    }
    return parallelFor(unknown.size(), [&](size_t task) -> Status {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(projectView.attributePreviews[unknown[task]],
                     previewAttribute(projectView.bronze(), projectView.entries[unknown[task]]));
        return {};
    });
}

void addBadges(ProjectView& projectView)
{
    const Silver& silver = projectView.silver();
    for (int table = 0; table < std::ssize(silver.tables); ++table)
        projectView.countsOfTables.push_back(countRecords(silver, {table}));
    projectView.unmappedOfTables.resize(silver.tables.size());
    const std::vector<BoardEntry> unmapped = projectView.scope == silver.scope
                                                 ? projectView.review.unmapped
                                                 : reviewOf(*projectView.snapshot, silver.scope).unmapped;
    for (int entry = 0; entry < std::ssize(unmapped); ++entry)
        for (const Occurrence& occurrence : unmapped[entry].occurrences)
            if (projectView.bronze().table(occurrence.table).attributes[occurrence.attribute].filled > 0)
                projectView.unmappedOfTables[occurrence.table].push_back(entry);
}

} // namespace

bool Selection::contains(const BronzeTable& table) const
{
    return (vendor.isEmpty() || table.delivery->vendor == vendor) &&
           (deliveryId == 0 || table.delivery->id == deliveryId) && (tableId == 0 || table.entry->id == tableId);
}

Result<ProjectViewPtr> buildProjectView(Project& project, const QString& dataset, Selection selection,
                                        const ProjectViewPtr& previous, Job& job)
{
    ProjectView projectView;
    CUPEL_ASSIGN(projectView.snapshot,
                 project.snapshot(project.catalog()->datasetNamed(dataset) ? dataset : mainDataset, job));
    const Gold& gold = *projectView.snapshot->gold;
    const Catalog& catalog = projectView.snapshot->catalog();
    if (gold.rowCount() == gold.recordCount() && catalog.all<RowRule>().empty() &&
        !hasResults(catalog, gold.silver().dataset) && !hasStandards(catalog, gold.silver().dataset)) {
        CUPEL_ASSIGN(projectView.snapshot, withOverlaps(projectView.snapshot, job));
    }
    const std::vector<BronzeTable>& tables = projectView.bronze().tables;
    const auto isEmpty = [&] {
        return std::ranges::none_of(tables, [&](const BronzeTable& table) { return selection.contains(table); });
    };
    if (isEmpty())
        selection.tableId = 0;
    if (isEmpty())
        selection = {};
    projectView.selection = selection;
    std::ranges::copy_if(projectView.silver().scope, std::back_inserter(projectView.scope),
                         [&](int table) { return selection.contains(tables[table]); });
    projectView.entries = boardEntries(projectView.silver(), projectView.scope);
    projectView.review = reviewOf(*projectView.snapshot, projectView.scope, projectView.entries);
    addBadges(projectView);

    CUPEL_TRY(addAttributePreviews(projectView, previous, job));
    return std::make_shared<const ProjectView>(std::move(projectView));
}

Result<ProjectViewPtr> withConflicts(const ProjectView& projectView, Job& job)
{
    ProjectView complete = projectView;
    CUPEL_ASSIGN(complete.snapshot, withOverlaps(projectView.snapshot, job));
    complete.review.countRows(*complete.snapshot);
    return std::make_shared<const ProjectView>(std::move(complete));
}

} // namespace cupel::ui
