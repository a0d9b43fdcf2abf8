#pragma once

#include "core/base/listing.h"
#include "core/bronze/bronze.h"

// The catalog as tables. The first three load back as they are exported.
namespace cupel {

QStringList columnHeadings();
QStringList vendorHeadings();
QStringList mappingHeadings();

ListingPtr columnsListing(const Catalog& catalog, const QString& dataset);
ListingPtr vendorsListing(const Catalog& catalog);
ListingPtr mappingsListing(const Catalog& catalog, const QString& dataset);
ListingPtr feedsListing(const Catalog& catalog);
ListingPtr deliveriesListing(const Bronze& bronze);
ListingPtr tablesListing(const Bronze& bronze);

} // namespace cupel
