#include "ui/session/outlook.h"

namespace cupel::ui {
namespace {

/// A glance changes only with the tables that it was taken from.
using GlanceKey = std::vector<std::pair<const Table*, int>>;

GlanceKey keyOf(const Bronze& bronze, const BoardEntry& entry)
{
    GlanceKey key;
    for (const Occurrence& occurrence : {entry.occurrences.front(), entry.occurrences.back()})
        key.emplace_back(&bronze.table(occurrence.table), occurrence.attribute);
    return key;
}

Status addGlances(Outlook& outlook, const OutlookPtr& previous, const Job& job)
{
    std::map<GlanceKey, const Glance*> known;
    for (size_t i = 0; previous && i < previous->entries.size(); ++i)
        known[keyOf(previous->bronze(), previous->entries[i])] = &previous->glances[i];
    for (const BoardEntry& entry : outlook.entries) {
        CUPEL_TRY(job.check());
        const auto same = known.find(keyOf(outlook.bronze(), entry));
        CUPEL_ASSIGN(outlook.glances.emplace_back(),
                     same == known.end() ? glanceAt(outlook.bronze(), entry) : *same->second);
    }
    return {};
}

void addBadges(Outlook& outlook)
{
    const Silver& silver = outlook.silver();
    for (int table = 0; table < std::ssize(silver.tables); ++table)
        outlook.countsOfTables.push_back(countRecords(silver, {table}));
    outlook.unmappedOfTables.resize(silver.tables.size());
    const std::vector<BoardEntry> unmapped =
        outlook.scope == silver.scope ? outlook.review.unmapped : reviewOf(*outlook.snapshot, silver.scope).unmapped;
    for (int entry = 0; entry < std::ssize(unmapped); ++entry)
        for (const Occurrence& occurrence : unmapped[entry].occurrences)
            if (outlook.bronze().table(occurrence.table).attributes[occurrence.attribute].filled > 0)
                outlook.unmappedOfTables[occurrence.table].push_back(entry);
}

} // namespace

bool Selection::contains(const BronzeTable& table) const
{
    return (vendor.isEmpty() || table.delivery->vendor == vendor) &&
           (deliveryId == 0 || table.delivery->id == deliveryId) && (tableId == 0 || table.entry->id == tableId);
}

Result<OutlookPtr> buildOutlook(Project& project, const QString& dataset, Selection selection,
                                const OutlookPtr& previous, Job& job)
{
    Outlook outlook;
    CUPEL_ASSIGN(outlook.snapshot,
                 project.snapshot(project.catalog()->datasetNamed(dataset) ? dataset : mainDataset, job));
    const Gold& gold = *outlook.snapshot->gold;
    if (gold.rowCount() == gold.recordCount() && outlook.snapshot->catalog().all<RowRule>().empty()) {
        CUPEL_ASSIGN(outlook.snapshot, withOverlaps(outlook.snapshot, job));
    }
    const std::vector<BronzeTable>& tables = outlook.bronze().tables;
    const auto isEmpty = [&] {
        return std::ranges::none_of(tables, [&](const BronzeTable& table) { return selection.contains(table); });
    };
    if (isEmpty())
        selection.tableId = 0;
    if (isEmpty())
        selection = {};
    outlook.selection = selection;
    std::ranges::copy_if(outlook.silver().scope, std::back_inserter(outlook.scope),
                         [&](int table) { return selection.contains(tables[table]); });
    outlook.review = reviewOf(*outlook.snapshot, outlook.scope);
    outlook.entries = boardEntries(outlook.silver(), outlook.scope);
    addBadges(outlook);
    CUPEL_ASSIGN(outlook.questions, questionsOf(outlook.silver(), outlook.scope));
    CUPEL_TRY(addGlances(outlook, previous, job));
    return std::make_shared<const Outlook>(std::move(outlook));
}

Result<OutlookPtr> withConflicts(const Outlook& outlook, Job& job)
{
    Outlook complete = outlook;
    CUPEL_ASSIGN(complete.snapshot, withOverlaps(outlook.snapshot, job));
    complete.review.countRows(*complete.snapshot);
    return std::make_shared<const Outlook>(std::move(complete));
}

} // namespace cupel::ui
