#pragma once

#include "core/bronze/bronze.h"

// How a delivery that is read again keeps the layouts of its tables.
namespace cupel {

/// A delivery's tables as they stand.
struct OwnTables {
    std::shared_ptr<const ChunkStore> store;
    std::vector<std::pair<DeliveryTable, GridPtr>> tables;
};

/// `bronze` need not have its tables built.
OwnTables ownTablesOf(const Bronze& bronze, int64_t deliveryId);

struct KeptLayout {
    Layout layout;
    /// The DeliveryTable that it is from.
    int64_t tableId = 0;
};

/// The sheet's own layouts, if its cells are still where they were; else none. The sheet is cut at `rowLimit`.
std::vector<KeptLayout> keptLayouts(const OwnTables& own, const SheetView& sheet, int64_t rowLimit);

/// Feeds that know only the delivery's own layouts, to find those again where the cells have moved.
std::vector<Feed> ownFeeds(const OwnTables& own);

} // namespace cupel
