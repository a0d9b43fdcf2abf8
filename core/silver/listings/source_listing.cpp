#include "core/bronze/sheet_listing.h"
#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"

namespace cupel {

ListingPtr sourceListing(SilverPtr silver, int table)
{
    const Bronze& bronze = *silver->bronze;
    const GridPtr& grid = bronze.table(table).grid;
    std::vector<SheetTable> tables;
    for (int other = 0; other < std::ssize(bronze.tables); ++other)
        if (bronze.table(other).grid == grid)
            tables.push_back({bronze.tables[other].table, other, bronze.tables[other].entry->dataset.isEmpty()});
    return sheetListing(
        bronze.store, grid, std::move(tables), [silver = std::move(silver)](const Subject& cell) -> Result<CellMark> {
            CUPEL_ASSIGN(const std::vector<Finding> findings, FindingReader(*silver, cell.table).ofRecord(cell.record));
            return markOf(findings, [&](const Finding& finding) {
                return finding.subject.record >= 0 && finding.subject.cell == cell.cell;
            });
        });
}

} // namespace cupel
