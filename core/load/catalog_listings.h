#pragma once

#include "core/silver/silver.h"

// The parts of the catalog that are no CatalogTable.
namespace cupel {

TypedColumns decisionColumns();
QStringList decisionHeadings();
ListingPtr decisionsListing(const Silver& silver);
ListingPtr feedsListing(const Catalog& catalog);
ListingPtr deliveriesListing(const Bronze& bronze);
ListingPtr tablesListing(const Bronze& bronze);

} // namespace cupel
