#include "core/bronze/page_cells.h"
#include "core/base/text.h"
#include "core/bronze/own_layouts.h"
#include "core/bronze/table_builder.h"

namespace cupel {
Result<std::optional<PagePlace>> pagePlaceOf(const ChunkStore& store, const Grid& grid, CellPosition cell)
{
    if (grid.pageParts.empty() || cell.row >= grid.rowCount)
        return std::nullopt;
    return lookAt(store, grid, [&](const SheetView& sheet) -> Result<std::optional<PagePlace>> {
        return placeInRow(sheet.cell({cell.row, originColumn}), cell.column);
    });
}

Result<std::optional<CellPosition>> cellOnPage(const ChunkStore& store, const Grid& grid, int page, QPointF point)
{
    const std::string start = std::to_string(page) + ';';
    return lookAt(store, grid, [&](const SheetView& sheet) -> Result<std::optional<CellPosition>> {
        for (int64_t row = 0; row < grid.rowCount; ++row) {
            const std::string origin(sheet.cell({row, originColumn}));
            for (int column = 0; origin.starts_with(start) && column < grid.columnCount; ++column)
                if (const std::optional<PagePlace> place = placeInRow(origin, column);
                    place && place->box.contains(point) && !sheet.cell({row, column}).empty())
                    return CellPosition{row, column};
        }
        return std::nullopt;
    });
}

Result<std::vector<Decision>> decisionsAtTheirPlaces(const Bronze& bronze, int64_t deliveryId,
                                                     std::span<const GridPtr> grids)
{
    const OwnTables own = ownTablesOf(bronze, deliveryId);
    std::vector<Decision> moved;
    for (Decision decision : bronze.catalog->all<Decision>()) {
        const std::optional<CellPosition> cell = parseCell(decision.cell);
        const auto table =
            std::ranges::find_if(own.tables, [&](const auto& one) { return one.second->sheet == decision.sheet; });
        if (decision.deliveryId != deliveryId || !cell)
            continue;
        std::optional<PagePlace> place = PagePlace::parse(decision.sheet);
        if (table != own.tables.end()) {
            CUPEL_ASSIGN(place, pagePlaceOf(*bronze.store, *table->second, *cell));
        }
        if (!place)
            continue;
        decision.sheet = place->text();
        for (const GridPtr& grid : grids) {
            CUPEL_ASSIGN(const std::optional<CellPosition> found,
                         cellOnPage(*bronze.store, *grid, place->page, place->box.center()));
            if (found)
                std::tie(decision.sheet, decision.cell) = std::pair(grid->sheet, toQString(cellName(*found)));
        }
        moved.push_back(std::move(decision));
    }
    return moved;
}

} // namespace cupel
