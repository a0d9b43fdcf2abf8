#include "core/bronze/own_layouts.h"

#include "core/bronze/feeds.h"
#include "core/read/layout/header.h"

namespace cupel {
namespace {

/// Empty if the stored cells are damaged, which must not stop their being read again.
QStringList storedHeader(const ChunkStore& store, const Grid& grid, const Layout& layout)
{
    return lookAt(store, grid, [&](const SheetView& sheet) { return Result<QStringList>(headerNames(sheet, layout)); })
        .value_or(QStringList());
}

/// A long form goes by names, which another encoding spells differently.
void respell(LongForm& form, const QStringList& before, const QStringList& after)
{
    std::vector<QString*> names{&form.value, &form.unit, &form.flag, &form.limit};
    for (QString& name : form.names)
        names.push_back(&name);
    for (QString* name : names)
        if (!name->isEmpty())
            *name = after.value(before.indexOf(*name), *name);
}

} // namespace

OwnTables ownTablesOf(const Bronze& bronze, int64_t deliveryId)
{
    OwnTables own{bronze.store};
    for (const DeliveryTable& entry : bronze.catalog->all<DeliveryTable>())
        if (entry.deliveryId == deliveryId && bronze.received->grids.contains(entry.gridId))
            own.tables.emplace_back(entry, bronze.received->grids.at(entry.gridId));
    return own;
}

std::vector<KeptLayout> keptLayouts(const OwnTables& own, const SheetView& sheet, int64_t rowLimit)
{
    std::vector<KeptLayout> kept;
    for (const auto& [entry, grid] : own.tables) {
        if (grid->sheet != sheet.grid.sheet)
            continue;
        if (std::min(grid->rowCount, rowLimit) != std::min(sheet.grid.rowCount, rowLimit) ||
            grid->hasOwnHeader != sheet.grid.hasOwnHeader)
            return {};
        const QStringList before = storedHeader(*own.store, *grid, entry.layout);
        const QStringList after = headerNames(sheet, entry.layout);
        const bool isNamedAlike = !before.join(QString()).isEmpty() && before == after.mid(0, before.size());
        if (grid->columnCount != sheet.grid.columnCount && !isNamedAlike)
            return {};
        kept.push_back({entry.layout, entry.id});
        respell(kept.back().layout.longForm, before, after);
    }
    return kept;
}

std::vector<Feed> ownFeeds(const OwnTables& own)
{
    std::vector<Feed> feeds;
    for (const auto& table : own.tables) {
        Feed feed{.dataset = mainDataset};
        const Status taught = lookAt(*own.store, *table.second, [&](const SheetView& sheet) {
            teachFeed(sheet, table.first.layout, feed);
            return Status();
        });
        if (taught)
            feeds.push_back(feed);
    }
    return feeds;
}

} // namespace cupel
