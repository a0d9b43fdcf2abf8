#pragma once

#include "core/bronze/bronze.h"
#include "core/bronze/reading.h"
#include "core/catalog/edit.h"

// Edits of deliveries and their tables. Each also keeps the vendor's feeds up to date.
namespace cupel {

/// Gives a new delivery its tables. An empty `dataset` leaves the choice to each table's feed.
Status addTables(Edit& edit, const ChunkStore& store, int64_t deliveryId, const std::vector<FoundTable>& tables,
                 const QString& dataset);

/// Gives a delivery a new reading. Its tables stay in the datasets of those it had.
Status replaceReading(Edit& edit, const ChunkStore& store, int64_t deliveryId, const FileReading& reading);

/// Changes the layout of one of bronze's tables, or with `isAnother` adds a table to its grid.
Status setLayout(Edit& edit, const Bronze& bronze, int table, const Layout& layout, bool isAnother = false);

/// Gives the table the first. Each of the others becomes a table if its cells were the table's and now are nobody's.
Status setLayouts(Edit& edit, const Bronze& bronze, int table, const std::vector<Layout>& layouts);

/// After a table's layout has changed, lays out the feed's other tables alike, if they were laid out as it was. One
/// that the new layout does not fit stays as it is.
Status layOutAlike(Edit& edit, const Bronze& bronze, int table);
/// The layout for a table that is to be these cells. Only what they include of the old header stays a header;
/// elsewhere the header is one line.
Layout movedTo(Layout layout, const Area& cells);

/// The layout that these options give for one of bronze's tables, and then those that a change of shape may set free.
Result<std::vector<Layout>> proposeLayouts(const Bronze& bronze, int table, const LayoutOptions& options);

/// An empty `dataset` leaves the table out.
Status setDataset(Edit& edit, const Bronze& bronze, int table, const QString& dataset);

void markReviewed(Edit& edit, const Delivery& delivery);

/// A withdrawn delivery stays in bronze and silver, with its records deleted.
void withdrawDelivery(Edit& edit, const Delivery& delivery);
void restoreDelivery(Edit& edit, const Delivery& delivery);

/// Saves a delivery's time received and what it replaces, if they make sense together.
Status putDelivery(Edit& edit, const Delivery& delivery);

/// What was received stays in the file, so this can be undone.
void removeDelivery(Edit& edit, const Delivery& delivery);

} // namespace cupel
