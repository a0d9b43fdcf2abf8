#include "core/engine/tables.h"

#include "core/bronze/bronze_listing.h"
#include "core/catalog/commands.h"
#include "core/engine/catalog_listings.h"
#include "core/engine/load/catalog_table.h"
#include "core/engine/slices.h"
#include "core/gold/listings.h"
#include "core/silver/listings.h"

namespace cupel {
namespace {

const QStringList dataTables{"gold",   "records",   "silver",      "bronze",   "findings",  "causes",
                             "waived", "conflicts", "overwritten", "left_out", "unmatched", "decisions"};

} // namespace

QStringList dataTableNames()
{
    return dataTables;
}

QStringList tableNames()
{
    QStringList names = dataTables;
    for (const CatalogTable& table : catalogTables())
        names << table.name;
    return names << "deliveries"
                 << "tables"
                 << "feeds"
                 << "log";
}

Result<ListingPtr> dataTable(const SnapshotPtr& snapshot, const QString& name, const Scope& scope, Job& job)
{
    const SilverPtr& silver = snapshot->silver;
    if (name == "bronze")
        return std::make_shared<BronzeListing>(silver->bronze, scope);
    if (name == "silver")
        return silverListing(silver, scope);
    if (name == "findings" || name == "waived")
        return findingsListing(silver, scope, name == "waived" ? Waived::Yes : Waived::No);
    if (name == "causes")
        return causesListing(silver, scope);
    if (name == "unmatched")
        return unmatchedListing(silver, scope, job);
    if (name == "left_out")
        return leftOutListing(silver, scope);
    if (name == "decisions")
        return decisionsListing(*silver);
    if (name == "records")
        return recordsListing(snapshot->gold, scope);
    if (name == "gold")
        return goldListing(snapshot->gold, snapshot->overlaps);
    CUPEL_ASSIGN(const SnapshotPtr merged, withOverlaps(snapshot, job));
    return (name == "conflicts" ? conflictsListing : overwrittenListing)(merged->gold, merged->overlaps);
}

Result<ListingPtr> tableNamed(Project& project, const TableRequest& request, Job& job)
{
    const QString& name = request.name;
    if (!tableNames().contains(name))
        return fail(tr("There is no table %1.").arg(inQuotes(name)),
                    tr("The tables are: %1.").arg(tableNames().join(", ")));
    const CatalogPtr catalog = project.catalog();
    CUPEL_ASSIGN(const QString dataset, inFile(project.path(), existingDataset(*catalog, request.dataset)));
    if (dataTables.contains(name)) {
        CUPEL_ASSIGN(const SnapshotPtr snapshot, request.asOf.isEmpty()
                                                     ? project.snapshot(dataset, job)
                                                     : snapshotAsOf(project, dataset, request.asOf, job));
        if (name == "gold")
            return goldListing(snapshot->gold, nullptr, request.withProvenance);
        return dataTable(snapshot, name, snapshot->silver->scope, job);
    }
    if (!request.asOf.isEmpty())
        return fail(tr("The table %1 has no earlier states.").arg(name),
                    tr("These have: %1.").arg(dataTables.join(", ")));
    if (const CatalogTable* table = catalogTable(name))
        return table->listing(*catalog, dataset);
    if (name == "feeds")
        return feedsListing(*catalog);
    if (name == "log")
        return project.log();
    CUPEL_ASSIGN(const BronzePtr bronze, project.bronze(job));
    return name == "deliveries" ? deliveriesListing(*bronze) : tablesListing(*bronze);
}

} // namespace cupel
