#include "core/query/engine_tables.h"

#include "core/bronze/bronze_listing.h"
#include "core/gold/listings/listings.h"
#include "core/gold/star/star.h"
#include "core/load/catalog_listings.h"
#include "core/load/catalog_table.h"
#include "core/silver/listings/listings.h"

namespace cupel {
namespace {

const QStringList dataTables{"records",   "silver",       "bronze",      "findings", "causes",    "waived",
                             "conflicts", "broken_rules", "overwritten", "left_out", "unmatched", "decisions"};

} // namespace

QStringList builtInTableNames()
{
    return QStringList{"gold", "gold_typed", "provenance", "sources"} + starTableNames() + engineTableNames() +
           QStringList{"test_results", "drift", "profiles", "matrix", "scorecard"};
}

QStringList engineTableNames()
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

    CUPEL_ASSIGN(const SnapshotPtr merged, withOverlaps(snapshot, job));
    if (name == "broken_rules")
        return brokenRulesListing(merged->gold, merged->rowRules);
    return (name == "conflicts" ? conflictsListing : overwrittenListing)(merged->gold, merged->overlaps);
}

Result<ListingPtr> engineTable(Project& project, const SnapshotPtr& snapshot, const QString& name, Job& job)
{
    if (dataTables.contains(name))
        return dataTable(snapshot, name, snapshot->silver->scope, job);
    if (const CatalogTable* table = catalogTable(name))
        return table->listing(snapshot->catalog(), snapshot->silver->dataset);
    if (name == "feeds")
        return feedsListing(snapshot->catalog());
    if (name == "log")
        return project.log();
    return name == "deliveries" ? deliveriesListing(snapshot->bronze()) : tablesListing(snapshot->bronze());
}

} // namespace cupel
