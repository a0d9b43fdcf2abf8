#include "core/engine/tables.h"

#include "core/base/text.h"
#include "core/bronze/bronze_listing.h"
#include "core/catalog/commands.h"
#include "core/engine/catalog_listings.h"
#include "core/gold/listings.h"
#include "core/silver/listings.h"

namespace cupel {

QStringList tableNames()
{
    return {"gold",     "records", "silver",     "bronze", "findings", "conflicts", "columns",
            "mappings", "vendors", "deliveries", "tables", "feeds",    "log"};
}

Result<ListingPtr> tableNamed(Project& project, const QString& datasetName, const QString& name, bool withProvenance,
                              Job& job)
{
    if (!tableNames().contains(name))
        return fail(tr("There is no table %1.").arg(inQuotes(name)),
                    tr("The tables are: %1.").arg(tableNames().join(", ")));
    const CatalogPtr catalog = project.catalog();
    CUPEL_ASSIGN(const QString dataset, inFile(project.path(), existingDataset(*catalog, datasetName)));
    if (name == "columns" || name == "mappings")
        return name == "columns" ? columnsListing(*catalog, dataset) : mappingsListing(*catalog, dataset);
    if (name == "vendors" || name == "feeds")
        return name == "vendors" ? vendorsListing(*catalog) : feedsListing(*catalog);
    if (name == "log")
        return project.log();

    CUPEL_ASSIGN(const BronzePtr bronze, project.bronze(job));
    if (name == "deliveries" || name == "tables")
        return name == "deliveries" ? deliveriesListing(*bronze) : tablesListing(*bronze);

    CUPEL_ASSIGN(SnapshotPtr snapshot, project.snapshot(dataset, job));
    const Scope& scope = snapshot->silver->scope;
    if (name == "bronze")
        return std::make_shared<BronzeListing>(snapshot->silver->bronze, scope);
    if (name == "silver" || name == "findings")
        return name == "silver" ? silverListing(snapshot->silver, scope) : findingsListing(snapshot->silver, scope);
    if (name == "records")
        return recordsListing(snapshot->gold, scope);
    if (name == "gold")
        return goldListing(snapshot->gold, nullptr, withProvenance);
    CUPEL_ASSIGN(snapshot, withOverlaps(snapshot, job));
    return conflictsListing(snapshot->gold, snapshot->overlaps);
}

} // namespace cupel
