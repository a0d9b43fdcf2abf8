#include "core/bronze/deliveries.h"

#include "core/base/text.h"
#include "core/bronze/feeds.h"
#include "core/bronze/table_builder.h"
#include "core/catalog/command_log.h"
#include "core/catalog/commands.h"
#include "core/read/shape/proposals.h"

#include <set>

namespace cupel {
namespace {

Status teach(const ChunkStore& store, const Table& table, Feed& feed)
{
    return lookAt(store, *table.grid, [&](const SheetView& sheet) {
        teachFeed(sheet, table.layout, feed);
        return Status();
    });
}

bool keepsAttributesOf(const Layout& layout, const Layout& remembered)
{
    return layout.fields.size() >= remembered.fields.size() && layout.longForm == remembered.longForm &&
           layout.shape.isChosen == remembered.shape.isChosen;
}

/// The feed of a table that is about to change. Other sheets of its delivery that share it get copies of their own
/// first, so that the change is remembered for this sheet alone.
Feed feedToChange(Edit& edit, const Bronze& bronze, const BronzeTable& table)
{
    const Feed* own = edit.catalog().find<Feed>(edit.catalog().find<DeliveryTable>(table.entry->id)->feedId);
    Feed feed = own ? *own : Feed{.vendor = table.delivery->vendor, .dataset = table.entry->dataset};
    for (const BronzeTable& other : bronze.tables) {
        const DeliveryTable* current =
            other.delivery == table.delivery ? edit.catalog().find<DeliveryTable>(other.entry->id) : nullptr;
        if (!current || current->feedId != feed.id || other.table->grid == table.table->grid)
            continue;
        DeliveryTable entry = *current;
        Feed copy = feed;
        copy.id = 0;
        copy.sheet = other.table->grid->sheet;
        entry.feedId = edit.put(copy);
        edit.put(entry);
    }
    feed.sheet = table.table->grid->sheet;
    return feed;
}

std::vector<int64_t> tableIdsOf(const Catalog& catalog, int64_t deliveryId)
{
    std::vector<int64_t> ids;
    for (const DeliveryTable& table : catalog.all<DeliveryTable>())
        if (table.deliveryId == deliveryId)
            ids.push_back(table.id);
    return ids;
}

/// A table's own mappings follow it through a new reading that finds as many tables as before.
void moveTableMappings(Edit& edit, const std::vector<int64_t>& from, const std::vector<int64_t>& to)
{
    for (Mapping mapping : std::vector(edit.catalog().all<Mapping>())) {
        const auto old = std::ranges::find(from, mapping.tableId);
        if (old == from.end())
            continue;
        if (from.size() == to.size()) {
            mapping.tableId = to[old - from.begin()];
            edit.put(mapping);
        } else {
            edit.remove<Mapping>(mapping.id);
            edit.notice(tr("The tables have changed, so the mapping of %1 for one of them is gone.")
                            .arg(inQuotes(mapping.attribute)));
        }
    }
}

/// What were tables of their own are now its blocks, and must not count twice.
void removeTablesWithin(Edit& edit, const SheetView& sheet, const DeliveryTable& table)
{
    edit.removeIf<DeliveryTable>([&](const DeliveryTable& other) {
        return other.deliveryId == table.deliveryId && other.gridId == table.gridId && other.id != table.id &&
               overlap(sheet, table.layout, other.layout);
    });
    edit.removeIf<Mapping>([&](const Mapping& mapping) {
        return mapping.tableId != 0 && !edit.catalog().find<DeliveryTable>(mapping.tableId);
    });
}

/// Whether the reading has the delivery's tables and no others, each with its layout.
bool keepsAllTables(const Catalog& catalog, int64_t deliveryId, const std::vector<FoundTable>& tables)
{
    return std::ranges::none_of(tables, &FoundTable::isPassedOver) &&
           std::ranges::is_permutation(tableIdsOf(catalog, deliveryId), tables, {}, {}, &FoundTable::keptId);
}

/// Only the cells change. The feeds, which later deliveries may have taught since, learn only new read options.
void renewTables(Edit& edit, const Delivery& delivery, const std::vector<FoundTable>& tables, bool hasNewOptions)
{
    for (const FoundTable& found : tables) {
        DeliveryTable entry = *edit.catalog().find<DeliveryTable>(found.keptId);
        entry.gridId = found.table->grid->id;
        entry.layout = found.table->layout;
        edit.put(entry);
        if (!entry.dataset.isEmpty())
            edit.notice(
                tr("%1: %2.").arg(BronzeTable{found.table, nullptr, &delivery}.title(), describeTable(*found.table)));
        if (!hasNewOptions || !edit.catalog().find<Feed>(entry.feedId))
            continue;
        Feed feed = *edit.catalog().find<Feed>(entry.feedId);
        feed.readOptions = delivery.readOptions;
        if (std::ranges::count(edit.catalog().all<DeliveryTable>(), feed.id, &DeliveryTable::feedId) == 1) {
            feed.header = found.header;
            if (feed.layout)
                feed.layout->longForm = entry.layout.longForm;
        }
        edit.put(feed);
    }
}

Status replaceTables(Edit& edit, const ChunkStore& store, int64_t deliveryId, const std::vector<FoundTable>& tables)
{
    QStringList datasets;
    std::map<int64_t, QString> datasetOf;
    std::set<int64_t> feeds;
    const std::vector<int64_t> oldIds = tableIdsOf(edit.catalog(), deliveryId);
    edit.removeIf<DeliveryTable>([&](const DeliveryTable& table) {
        if (table.deliveryId != deliveryId)
            return false;
        datasets << table.dataset;
        datasetOf[table.id] = table.dataset;
        feeds.insert(table.feedId);
        return true;
    });
    datasets.removeDuplicates();
    CUPEL_TRY(addTables(edit, store, deliveryId, tables, datasets.size() == 1 ? datasets.front() : QString()));
    const Delivery delivery = *edit.catalog().find<Delivery>(deliveryId);
    const bool namesSheets = std::ranges::any_of(tables, &FoundTable::isPassedOver);
    auto found = tables.begin();
    for (DeliveryTable table : std::vector(edit.catalog().all<DeliveryTable>())) {
        feeds.erase(table.feedId);
        if (table.deliveryId != deliveryId)
            continue;
        Feed feed = *edit.catalog().find<Feed>(table.feedId);
        feed.readOptions = delivery.readOptions;
        edit.put(feed);
        table.isReviewed = true;
        if (const int64_t keptId = (found++)->keptId; datasetOf.contains(keptId) && !namesSheets)
            table.dataset = datasetOf[keptId];
        edit.put(table);
    }
    moveTableMappings(edit, oldIds, tableIdsOf(edit.catalog(), deliveryId));
    // A feed that was only the product of a wrong reading should not shape later files.
    for (const Mapping& mapping : edit.catalog().all<Mapping>())
        feeds.erase(mapping.feedId);
    edit.removeIf<Feed>([&](const Feed& feed) { return feeds.contains(feed.id); });
    return {};
}

} // namespace

Status addTables(Edit& edit, const ChunkStore& store, int64_t deliveryId, const std::vector<FoundTable>& tables,
                 const QString& dataset)
{
    const Delivery delivery = *edit.catalog().find<Delivery>(deliveryId);
    const bool isKnownVendor = !feedsOf(edit.catalog(), delivery.vendor).empty();
    const bool namesSheets = std::ranges::any_of(tables, &FoundTable::isPassedOver);
    for (const FoundTable& found : tables) {
        const Table& table = *found.table;
        const std::vector<Feed> feeds = feedsOf(edit.catalog(), delivery.vendor);
        const Feed* match = matchFeed(feeds, found.header, table.grid->sheet);
        Feed feed = match ? *match
                          : Feed{.vendor = delivery.vendor,
                                 .dataset = found.isProse ? QString() : mainDataset,
                                 .sheet = table.grid->sheet,
                                 .header = found.header};
        const QString wanted = found.isPassedOver || (found.isProse && feed.dataset.isEmpty()) ? QString()
                               : !dataset.isEmpty()                                            ? dataset
                               : namesSheets && feed.dataset.isEmpty()                         ? mainDataset
                                                                                               : feed.dataset;
        if (wanted != feed.dataset && feed.sheet != table.grid->sheet)
            feed = {.vendor = feed.vendor, .sheet = table.grid->sheet, .header = found.header};
        feed.dataset = wanted;
        if (!delivery.readOptions.isEmpty())
            feed.readOptions = delivery.readOptions;
        // The next file may have only one block, which would not show that its fields are wanted.
        if (found.isChosen || (table.layout.shape.hasBlocks && !feed.layout))
            CUPEL_TRY(teach(store, table, feed));
        const bool isChanged = match && match->layout && !keepsAttributesOf(table.layout, *match->layout);
        const bool isNews = (isChanged || (!match && isKnownVendor)) && !wanted.isEmpty() && !found.isChosen;
        edit.put(DeliveryTable{.deliveryId = deliveryId,
                               .gridId = table.grid->id,
                               .dataset = wanted,
                               .feedId = edit.put(feed),
                               .layout = table.layout,
                               .isReviewed = !isNews});

        const QString title = BronzeTable{found.table, nullptr, &delivery}.title();
        if (wanted.isEmpty())
            edit.notice(tr("%1: left out.").arg(title));
        else
            edit.notice(wanted == mainDataset ? tr("%1: %2.").arg(title, describeTable(table))
                                              : tr("%1: %2; to dataset %3.").arg(title, describeTable(table), wanted));
        if (!match && !wanted.isEmpty() && looksLong(table))
            edit.notice(tr("%1: it seems to have one result per row. The next steps propose its layout.").arg(title));
        if (!wanted.isEmpty() && !table.layout.likelyShape.isEmpty())
            edit.notice(tr("%1: it seems to have a shape: %2.").arg(title, inQuotes(table.layout.likelyShape)));
        if (isNews && isChanged)
            edit.notice(tr("%1: a value above the table, or a column of its shape or long layout, is not where it was "
                           "in the last file.")
                            .arg(title));
        else if (isNews)
            edit.notice(tr("%1: this table is unlike any that %2 has sent before.").arg(title, delivery.vendor));
    }
    return {};
}

Status replaceReading(Edit& edit, const ChunkStore& store, int64_t deliveryId, const FileReading& reading)
{
    Delivery delivery = *edit.catalog().find<Delivery>(deliveryId);
    const bool hasNewOptions = delivery.readOptions != reading.readOptions;
    delivery.readOptions = reading.readOptions;
    delivery.readAs = reading.sheets.readAs;
    edit.put(delivery);
    if (keepsAllTables(edit.catalog(), deliveryId, reading.tables)) {
        renewTables(edit, delivery, reading.tables, hasNewOptions);
        return {};
    }
    if (std::ranges::none_of(reading.tables, &FoundTable::isChosen) &&
        std::ranges::count(reading.tables, 0, &FoundTable::keptId) > 0)
        edit.notice(tr("%1: its cells are not all where they were, so check its layout.").arg(delivery.fileName));
    return replaceTables(edit, store, deliveryId, reading.tables);
}

Status setLayout(Edit& edit, const Bronze& bronze, int table, const Layout& layout, bool isAnother)
{
    const BronzeTable& old = bronze.tables[table];
    const DeliveryTable* current = edit.catalog().find<DeliveryTable>(old.entry->id);
    if (!current || current->gridId != old.entry->gridId)
        return fail(tr("The table is no longer in the project."));
    DeliveryTable entry = *current;
    CUPEL_ASSIGN(const TablePtr built, buildTable(*bronze.store, old.table->grid, layout, old.delivery->fileName));
    Feed feed = feedToChange(edit, bronze, old);
    if (isAnother) {
        entry.id = 0;
        feed = {.vendor = feed.vendor, .dataset = entry.dataset, .readOptions = feed.readOptions};
    }
    CUPEL_TRY(teach(*bronze.store, *built, feed));
    entry.feedId = edit.put(feed);
    entry.layout = layout;
    // To say which column holds the results is not to have looked at the lines that are left out.
    const bool isOnlyMadeLong = !isAnother && layout.longForm.isSet() && !old.entry->layout.longForm.isSet() &&
                                layout.leftOut == old.entry->layout.leftOut;
    entry.layout.doubtful = isOnlyMadeLong ? old.entry->layout.doubtful : std::vector<int64_t>();
    entry.isReviewed = true;
    CUPEL_TRY(lookAt(*bronze.store, *old.table->grid, [&](const SheetView& sheet) {
        entry.layout.likelyShape = likelyShapeOf(sheet, layout);
        if (!isAnother && (layout.shape.hasBlocks || layout.shape.isForm))
            removeTablesWithin(edit, sheet, entry);
        return Status();
    }));
    edit.put(entry);
    edit.setName(tr("Change the layout of %1").arg(old.title()));
    edit.notice(tr("%1: %2.").arg(old.title(), describeTable(*built)));
    return {};
}

Status setLayouts(Edit& edit, const Bronze& bronze, int table, const std::vector<Layout>& layouts)
{
    const Table& old = bronze.table(table);
    const DeliveryTable& own = *bronze.tables[table].entry;
    CUPEL_TRY(setLayout(edit, bronze, table, layouts.front()));
    return lookAt(*bronze.store, *old.grid, [&](const SheetView& sheet) -> Status {
        for (const Layout& next : std::span(layouts).subspan(1)) {
            const auto isTaken = [&](const DeliveryTable& other) {
                return other.deliveryId == own.deliveryId && other.gridId == own.gridId &&
                       overlap(sheet, other.layout, next);
            };
            if (overlap(sheet, old.layout, next) && std::ranges::none_of(edit.catalog().all<DeliveryTable>(), isTaken))
                CUPEL_TRY(setLayout(edit, bronze, table, next, true));
        }
        return {};
    });
}

Layout movedTo(Layout layout, const Area& cells)
{
    const Layout old = layout;
    layout.setArea(cells);
    const bool sharesLanes = layout.firstLane < old.endLane && old.firstLane < layout.endLane;
    if (sharesLanes && layout.firstLine >= old.firstLine && layout.firstLine < old.firstRecordLine()) {
        layout.headerLines = static_cast<int>(old.firstRecordLine() - layout.firstLine);
    } else {
        layout.headerLines = std::min(1, old.headerLines);
        layout.unitLine = Layout::noLine;
    }
    std::erase_if(layout.leftOut, [&](int64_t line) { return !sharesLanes || line < layout.firstRecordLine(); });
    return layout;
}

Result<std::vector<Layout>> proposeLayouts(const Bronze& bronze, int table, const LayoutOptions& options)
{
    const Table& old = bronze.table(table);
    return lookAt(*bronze.store, *old.grid, [&](const SheetView& sheet) -> Result<std::vector<Layout>> {
        if (options.shapeNumber > 0 &&
            options == LayoutOptions{.sheets = options.sheets, .shapeNumber = options.shapeNumber})
            return layoutsInShape(sheet, old.layout, options.shapeNumber);
        CUPEL_ASSIGN(std::vector<Layout> layouts, layoutsByOptions(sheet, options));
        if (layouts.empty())
            return fail(tr("There is no table there: every cell is empty."), tr("Check the range."));
        // With nothing said about its place, the table stays the one that it was among those of its sheet.
        const auto same = std::ranges::find_if(
            layouts, [&](const Layout& layout) { return layout.area().endRow > old.layout.area().firstRow; });
        if (!options.range && !options.headerLine && same != layouts.end())
            layouts.erase(layouts.begin(), same);
        layouts.resize(old.layout.shape.isSet() || layouts.front().shape.isSet() ? layouts.size() : 1);
        return layouts;
    });
}

Status setDataset(Edit& edit, const Bronze& bronze, int table, const QString& dataset)
{
    const BronzeTable& old = bronze.tables[table];
    const DeliveryTable* current = edit.catalog().find<DeliveryTable>(old.entry->id);
    if (!current)
        return fail(tr("The table is no longer in the project."));
    DeliveryTable entry = *current;
    Feed feed = feedToChange(edit, bronze, old);
    CUPEL_ASSIGN(feed.dataset, dataset.isEmpty() ? Result<QString>() : ensureDataset(edit, dataset));
    entry.dataset = feed.dataset;
    entry.feedId = edit.put(feed);
    entry.isReviewed = true;
    edit.put(entry);
    edit.setName(dataset.isEmpty() ? tr("Leave out %1").arg(old.title())
                                   : tr("Move %1 to dataset %2").arg(old.title(), entry.dataset));
    return {};
}

void markReviewed(Edit& edit, const Delivery& delivery)
{
    edit.setName(tr("Mark %1 as seen").arg(delivery.fileName));
    for (DeliveryTable table : std::vector(edit.catalog().all<DeliveryTable>())) {
        table.isReviewed = true;
        table.layout.doubtful.clear();
        if (table.deliveryId == delivery.id)
            edit.put(table);
    }
}

void withdrawDelivery(Edit& edit, const Delivery& delivery)
{
    Delivery withdrawn = delivery;
    if (withdrawn.withdrawnAt.isEmpty())
        withdrawn.withdrawnAt = std::max(currentTime(), delivery.receivedAt);
    edit.setName(tr("Withdraw %1").arg(delivery.fileName));
    edit.put(withdrawn);
}

void restoreDelivery(Edit& edit, const Delivery& delivery)
{
    Delivery restored = delivery;
    restored.withdrawnAt.clear();
    edit.setName(tr("Restore %1").arg(delivery.fileName));
    edit.put(restored);
}

Status putDelivery(Edit& edit, const Delivery& delivery)
{
    const Delivery* replaced = edit.catalog().find<Delivery>(delivery.replacesId);
    if (delivery.replacesId != 0 && (!replaced || replaced->vendor != delivery.vendor))
        return fail(tr("%1 can only replace another delivery of %2.").arg(delivery.fileName, delivery.vendor),
                    tr("The deliveries table lists them."));
    edit.setName(replaced && edit.catalog().find<Delivery>(delivery.id)->replacesId != delivery.replacesId
                     ? tr("Replace %1 with %2").arg(replaced->fileName, delivery.fileName)
                     : tr("Edit %1").arg(delivery.fileName));
    edit.put(delivery);
    for (const Delivery& later : edit.catalog().all<Delivery>())
        if (const Delivery* earlier = edit.catalog().find<Delivery>(later.replacesId);
            earlier && std::tie(earlier->receivedAt, earlier->id) >= std::tie(later.receivedAt, later.id))
            return fail(
                tr("%1 cannot replace %2, which did not come before it.").arg(later.fileName, earlier->fileName),
                tr("Check the times at which they were received."));
    return {};
}

void removeDelivery(Edit& edit, const Delivery& delivery)
{
    edit.setName(tr("Remove %1").arg(delivery.fileName));
    edit.removeIf<Decision>([&](const Decision& decision) { return decision.deliveryId == delivery.id; });
    edit.removeIf<Acknowledgement>([&](const Acknowledgement& seen) { return seen.deliveryId == delivery.id; });
    edit.removeIf<Mapping>([&](const Mapping& mapping) {
        const DeliveryTable* table = edit.catalog().find<DeliveryTable>(mapping.tableId);
        return table && table->deliveryId == delivery.id;
    });
    edit.removeIf<DeliveryTable>([&](const DeliveryTable& table) { return table.deliveryId == delivery.id; });
    for (Delivery later : std::vector(edit.catalog().all<Delivery>())) {
        if (later.replacesId != delivery.id)
            continue;
        later.replacesId = delivery.replacesId;
        edit.put(later);
    }
    edit.remove<Delivery>(delivery.id);
}

} // namespace cupel
