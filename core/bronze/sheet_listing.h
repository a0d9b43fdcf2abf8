#pragma once

#include "core/bronze/table.h"
#include "core/listing/listing.h"

namespace cupel {

struct SheetTable {
    TablePtr table;
    /// What subjects call it.
    int index = 0;
    bool isLeftOut = false;
};

/// Marks a cell of a record.
using RecordMarker = std::function<Result<CellMark>(const Subject& cell)>;

/// Every cell of a grid from A1, tinted by the layouts of its tables.
ListingPtr sheetListing(std::shared_ptr<const ChunkStore> store, GridPtr grid, std::vector<SheetTable> tables,
                        RecordMarker marker = {});

/// A table's records under its attributes, as the reader sees them.
ListingPtr tableListing(std::shared_ptr<const ChunkStore> store, TablePtr table);

} // namespace cupel
