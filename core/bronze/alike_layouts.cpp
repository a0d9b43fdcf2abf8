#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/bronze/feeds.h"
#include "core/bronze/table_builder.h"
#include "core/read/shape/proposals.h"

namespace cupel {
namespace {

/// All but where its cells are, and which of its lines are left out.
auto mannerOf(const Layout& layout)
{
    QStringList fields;
    for (const Field& field : layout.fields)
        fields << field.name;
    return std::tuple(layout.isTransposed, layout.headerLines, layout.unitLine == Layout::noLine, layout.longForm.names,
                      layout.longForm.value, layout.longForm.unit, layout.longForm.flag, layout.longForm.limit, fields,
                      layout.shape.isSet(), layout.hasFileName, layout.hasSheetName);
}

Result<std::optional<Layout>> layoutBy(const Feed& feed, const Bronze& bronze, const BronzeTable& table)
{
    const Layout& old = table.table->layout;
    return lookAt(*bronze.store, *table.table->grid, [&](const SheetView& sheet) -> Result<std::optional<Layout>> {
        for (Layout layout : layoutsByFeeds(sheet, {&feed, 1}).value_or(std::vector<Layout>())) {
            if (!overlap(sheet, old, layout))
                continue;
            // What a steward has settled about single lines holds.
            if (layout.firstRecordLine() == old.firstRecordLine() && layout.isTransposed == old.isTransposed &&
                layout.shape == old.shape && layout.unitLine == old.unitLine)
                std::tie(layout.leftOut, layout.endLine, layout.doubtful) =
                    std::tie(old.leftOut, old.endLine, old.doubtful);
            layout.likelyShape = likelyShapeOf(sheet, layout);
            return layout;
        }
        return std::nullopt;
    });
}

} // namespace

Status layOutAlike(Edit& edit, const Bronze& bronze, int table)
{
    const BronzeTable& model = bronze.tables[table];
    const DeliveryTable changed = *edit.catalog().find<DeliveryTable>(model.entry->id);
    const Feed feed = *edit.catalog().find<Feed>(changed.feedId);
    int64_t count = 0;
    for (const BronzeTable& other : bronze.tables) {
        const DeliveryTable* current = edit.catalog().find<DeliveryTable>(other.entry->id);
        if (!current || other.delivery == model.delivery || current->feedId != feed.id ||
            mannerOf(current->layout) != mannerOf(model.table->layout) ||
            mannerOf(current->layout) == mannerOf(changed.layout))
            continue;
        CUPEL_ASSIGN(const std::optional<Layout> layout, layoutBy(feed, bronze, other));
        if (!layout || mannerOf(*layout) != mannerOf(changed.layout) ||
            !buildTable(*bronze.store, other.table->grid, *layout, other.delivery->fileName)) {
            edit.notice(tr("%1: the layout does not fit, so it stays as it was.").arg(other.title()));
            continue;
        }
        DeliveryTable entry = *current;
        entry.layout = *layout;
        edit.put(entry);
        ++count;
    }
    if (count > 0)
        edit.setName(tr("Change the layout of %1 files of %2").arg(grouped(count + 1), model.delivery->vendor));
    return {};
}

} // namespace cupel
