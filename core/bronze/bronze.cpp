#include "core/bronze/bronze.h"

#include "core/base/interner.h"
#include "core/base/text.h"
#include "core/bronze/table_builder.h"
#include "core/catalog/rows.h"
#include "core/store/scan_cache.h"

namespace cupel {
namespace {

/// By the id of the delivery that is replaced. A withdrawn link in a chain of replacements is passed over.
std::map<int64_t, const Delivery*> replacementsIn(const Catalog& catalog)
{
    std::map<int64_t, const Delivery*> replacements;
    for (const Delivery& later : catalog.all<Delivery>()) {
        const Delivery* earlier = later.withdrawnAt.isEmpty() ? catalog.find<Delivery>(later.replacesId) : nullptr;
        while (earlier && replacements.emplace(earlier->id, &later).second && !earlier->withdrawnAt.isEmpty())
            earlier = catalog.find<Delivery>(earlier->replacesId);
    }
    return replacements;
}

Result<TablePtr> buildTableOf(const Bronze& bronze, const BronzeTable& table)
{
    const GridPtr& grid = bronze.received->grids.at(table.entry->gridId);
    const Layout& layout = table.entry->layout;
    const QString& name = table.delivery->fileName;
    if (!bronze.usesScanCache || grid->rowCount < leastCellsToCache)
        return buildTable(*bronze.store, grid, layout, name);
    CUPEL_ASSIGN(const std::string cells, bronze.store->digestOfGrid(*grid));
    Packer all;
    all(cells, stored(layout).toString(), name);
    return buildTable(*bronze.store, grid, layout, name, digestOf(all.bytes()));
}

Status buildNewTables(Bronze& bronze, Job& job)
{
    std::vector<BronzeTable*> tables;
    std::vector<const Grid*> grids;
    for (BronzeTable& table : bronze.tables) {
        if (!table.table) {
            tables.push_back(&table);
            grids.push_back(bronze.received->grids.at(table.entry->gridId).get());
        }
    }
    const size_t perTask = std::clamp<size_t>(tables.size() / 16, 1, 32);
    job.begin(std::ssize(tables));
    return parallelFor((tables.size() + perTask - 1) / perTask, [&](size_t task) -> Status {
        const size_t first = task * perTask;
        const size_t count = std::min(perTask, tables.size() - first);
        if (count > 1)
            bronze.store->fetchSmall(std::span(grids).subspan(first, count));
        for (BronzeTable* table : std::span(tables).subspan(first, count)) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_ASSIGN(table->table, inFile(table->delivery->fileName, buildTableOf(bronze, *table)));
            job.advance(1);
        }
        return {};
    });
}

} // namespace

QString BronzeTable::title() const
{
    return table->grid->sheet.isEmpty() ? delivery->fileName : delivery->fileName + ", " + table->grid->sheet;
}

QString Bronze::partName(int index) const
{
    const GridPtr& grid = table(index).grid;
    const auto sharesGrid = [&](int other) {
        return other >= 0 && other < std::ssize(tables) && table(other).grid == grid;
    };
    if (!sharesGrid(index - 1) && !sharesGrid(index + 1))
        return grid->sheet;
    const Layout& layout = table(index).layout;
    return tr("%1 (%2)").arg(grid->sheet.isEmpty() ? tr("Table") : grid->sheet,
                             toQString(cellName(layout.cellAt(layout.firstLine, layout.firstLane))));
}

int Bronze::indexOf(int64_t tableId) const
{
    const auto found = std::ranges::find(tables, tableId, [](const BronzeTable& table) { return table.entry->id; });
    return found == tables.end() ? -1 : static_cast<int>(found - tables.begin());
}

Result<BronzePtr> buildBronze(Bronze bronze, const Bronze* previous, Job& job)
{
    std::multimap<int64_t, TablePtr> known;
    if (previous)
        for (const BronzeTable& table : previous->tables)
            known.emplace(table.entry->gridId, table.table);
    const std::map<int64_t, const Delivery*> replacements = replacementsIn(*bronze.catalog);
    for (const DeliveryTable& entry : bronze.catalog->all<DeliveryTable>()) {
        BronzeTable table{.entry = &entry, .delivery = bronze.catalog->find<Delivery>(entry.deliveryId)};
        if (!table.delivery || !bronze.received->grids.contains(entry.gridId) ||
            !bronze.received->originals.contains(table.delivery->originalId) ||
            !bronze.catalog->vendorNamed(table.delivery->vendor))
            return fail(tr("The project lists a table whose delivery is missing."), tr("Restore it from a copy."));
        if (const auto replacement = replacements.find(entry.deliveryId); replacement != replacements.end())
            table.replacedBy = replacement->second;
        for (auto [same, end] = known.equal_range(entry.gridId); same != end; ++same)
            if (same->second->layout == entry.layout)
                table.table = same->second;
        bronze.tables.push_back(table);
    }
    std::ranges::stable_sort(bronze.tables, {}, [](const BronzeTable& table) {
        return std::tuple(table.entry->deliveryId, table.entry->gridId, table.entry->layout.area().firstRow);
    });
    CUPEL_TRY(buildNewTables(bronze, job));
    return std::make_shared<const Bronze>(std::move(bronze));
}

} // namespace cupel
