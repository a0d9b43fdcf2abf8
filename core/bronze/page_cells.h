#pragma once

#include "core/bronze/bronze.h"

namespace cupel {

/// Nothing unless the grid is of a PDF and the cell has a place there.
Result<std::optional<PagePlace>> pagePlaceOf(const ChunkStore& store, const Grid& grid, CellPosition cell);

/// The first cell that holds something and covers a point of a page.
Result<std::optional<CellPosition>> cellOnPage(const ChunkStore& store, const Grid& grid, int page, QPointF point);

/// The decisions on a PDF's cells, moved to the cells that have their places in `grids`. One whose place is in no cell
/// any more has that place for its sheet, and applies to nothing until a later reading has a cell there.
Result<std::vector<Decision>> decisionsAtTheirPlaces(const Bronze& bronze, int64_t deliveryId,
                                                     std::span<const GridPtr> grids);

} // namespace cupel
