#include "core/bronze/grid_difference.h"

#include "core/base/text.h"

#include <set>

namespace cupel {
namespace {

Result<QString> differingCell(const ChunkStore& store, const Grid& stored, const ChunkStore& scratch, const Grid& again)
{
    GridCursor before(store, stored);
    GridCursor after(scratch, again);
    // A cell that is in no chunk of either is empty in both, so a far-off cell costs nothing.
    const auto search = [&](const Block& block, int column) -> QString {
        for (int64_t row = block.firstRow; row < block.firstRow + block.rowCount; ++row) {
            const CellText was = before.at({row, column});
            const CellText now = after.at({row, column});
            if (was.text != now.text)
                return tr("%1 was %2 and would be %3")
                    .arg(toQString(cellName({row, column})), inQuotes(toQString(was.text)),
                         inQuotes(toQString(now.text)));
            if (was.isNumber != now.isNumber && !was.text.empty())
                return (now.isNumber ? tr("%1 would be a number, not text") : tr("%1 would be text, not a number"))
                    .arg(toQString(cellName({row, column})));
        }
        return {};
    };
    const bool isCutAlike = std::ranges::equal(stored.blocks, again.blocks, [](const Block& a, const Block& b) {
        return a.rowCount == b.rowCount && a.filled == b.filled;
    });
    QString found;
    for (const Grid* grid : isCutAlike ? std::vector{&stored} : std::vector{&stored, &again})
        for (const Block& block : grid->blocks)
            for (int column = 0; found.isEmpty() && column < std::ssize(block.filled); ++column)
                if (block.hasChunk(column))
                    found = search(block, column);
    CUPEL_TRY(before.status());
    CUPEL_TRY(after.status());
    return found;
}

/// Names the cells and rows that the reader said something about. A project keeps one flaw for each cell.
std::set<QString> markedPlaces(const Grid& grid)
{
    std::set<QString> places;
    for (const GridFlaw& flaw : grid.flaws)
        places.insert(toQString(cellName(flaw.cell)));
    for (const Area& merge : grid.merges)
        places.insert(areaName(merge));
    for (const Aside& aside : grid.asides)
        places.insert(areaName(aside.area));
    return places;
}

} // namespace

Result<QString> differenceBetween(const ChunkStore& store, const Grid& stored, const ChunkStore& scratch,
                                  const Grid& again)
{
    CUPEL_ASSIGN(QString cell, differingCell(store, stored, scratch, again));
    if (!cell.isEmpty())
        return cell;
    for (int64_t row = 0; row < std::min(stored.rowCount, again.rowCount); ++row)
        if (stored.isIdle(row) != again.isIdle(row))
            return (again.isIdle(row) ? tr("row %1 would be passed over") : tr("row %1 would no longer be passed over"))
                .arg(row + 1);
    QStringList places;
    std::ranges::set_symmetric_difference(markedPlaces(stored), markedPlaces(again), std::back_inserter(places));
    return places.isEmpty() ? QString() : tr("%1 would be marked differently").arg(places.front());
}

} // namespace cupel
