#pragma once

#include "core/silver/silver.h"

// The parts of the catalog that are no CatalogTable.
namespace cupel {

TypedColumns decisionColumns();
QStringList decisionHeadings();
/// In a catalog's folder, a further column with the record's key for each decision that no longer fits its cell.
constexpr const char* staleKeyHeading = "stale_record_key";
ListingPtr decisionsListing(const Silver& silver);
ListingPtr feedsListing(const Catalog& catalog);
ListingPtr deliveriesListing(const Bronze& bronze);
ListingPtr tablesListing(const Bronze& bronze);

} // namespace cupel
