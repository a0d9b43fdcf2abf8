#include "core/bronze/shape_edits.h"

#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/bronze/feeds.h"
#include "core/bronze/table_builder.h"

namespace cupel {
namespace {

bool isShapedAlike(const Layout& a, const Layout& b)
{
    const auto partsOf = [](const Layout& layout) {
        const Shape& shape = layout.shape;
        return std::tie(layout.isTransposed, shape.mergedLanes, shape.filledLanes, shape.headings, shape.across,
                        shape.hasBlocks, shape.isForm);
    };
    return partsOf(a) == partsOf(b);
}

Status addFirstRecords(const ChunkStore& store, const Table& table, ShapeChoice& choice)
{
    constexpr int64_t shownRecords = 3;
    choice.names = table.slotNames();
    choice.rows.resize(std::min(table.recordCount, shownRecords));
    for (int slot = 0; slot < table.width; ++slot) {
        RecordCursor cells(store, table, slot);
        for (int64_t record = 0; record < std::ssize(choice.rows); ++record)
            choice.rows[record] << toQString(cells.at(record).text);
        CUPEL_TRY(cells.status());
    }
    return {};
}

/// The cells as lines and lanes of the table.
Layout spanOf(const Layout& table, const Area& cells)
{
    Layout span{.isTransposed = table.isTransposed};
    span.setArea(cells);
    return span;
}

void setLanes(Lanes& lanes, const Layout& span, bool areIn)
{
    std::erase_if(lanes, [&](int64_t lane) { return lane >= span.firstLane && lane < span.endLane; });
    for (int64_t lane = span.firstLane; areIn && lane < span.endLane; ++lane)
        lanes.push_back(lane);
    std::ranges::sort(lanes);
}

/// Cells just over or under the header become a part of it. Whole columns say nothing of the header.
void takeIntoHeader(const Layout& span, Layout& layout)
{
    constexpr int64_t mostLines = 4;
    if (span.endLine - span.firstLine > mostLines || span.firstLine > layout.firstRecordLine())
        return;
    const int64_t end = std::max(span.endLine, span.endLine < layout.firstLine ? 0 : layout.firstRecordLine());
    layout.firstLine = std::min(layout.firstLine, span.firstLine);
    layout.headerLines = static_cast<int>(end - layout.firstLine);
    if (layout.unitLine >= span.firstLine && layout.unitLine < span.endLine)
        layout.unitLine = Layout::noLine;
    std::erase_if(layout.leftOut, [&](int64_t line) { return line < end; });
}

/// A lone cell stands for all lines like it, and any other only for those with its text.
Status setHeading(const SheetView& sheet, int64_t index, bool isOne, Layout& layout, Headings& headings)
{
    const std::vector<Line> lines = readLines(sheet, layout, index, index + 1);
    if (lines.empty())
        return fail(tr("There is nothing in %1 to be a heading.").arg(layout.lineName(index)),
                    tr("Select the heading's cell."));
    const Line& line = lines.front();
    const QString label = toQString(line.label());
    const int64_t lane = layout.firstLane + static_cast<int64_t>(line.firstFilled);
    if ((isOne ? headings.exceptions : headings.labels).removeAll(label) > 0)
        return {};
    if (isOne && line.distinct == 1)
        setLanes(headings.lanes, {.firstLane = lane, .endLane = lane + 1}, true);
    else
        (isOne ? headings.labels : headings.exceptions) << label;
    layout.setLeftOut(index, false);
    // The first heading is easily taken for the header's second line.
    if (isOne && index > layout.firstLine && index < layout.firstRecordLine())
        layout.headerLines = static_cast<int>(index - layout.firstLine);
    layout.unitLine = layout.unitLine == index ? Layout::noLine : layout.unitLine;
    return {};
}

/// Blocks and forms reach past where the table ended, so it is laid out anew.
Result<std::vector<Layout>> inRounds(const SheetView& sheet, const Layout& table, const char* option, bool isOn,
                                     int64_t firstRow)
{
    const Area area = table.area();
    OptionText options{
        {"range", {areaName({std::min(firstRow, area.firstRow), Area::open, area.firstColumn, Area::open})}}};
    options[isOn ? option : "as-it-is"] = QStringList();
    if (isOn && !table.shape.isForm && options.contains("blocks") && !table.isTransposed)
        options["header-row"] = QStringList{QString::number(table.firstLine + 1)};
    return layoutsInShape(sheet, table, ShapeProposal{.options = options});
}

Result<std::vector<Layout>> pointedLayouts(const SheetView& sheet, const Table& table, Pointing pointing,
                                           const Area& cells)
{
    Layout layout = table.layout;
    const bool isOn = !isPointedAt(table, pointing, cells);
    if (pointing == Pointing::Blocks || pointing == Pointing::Form)
        return inRounds(sheet, layout, pointing == Pointing::Form ? "form" : "blocks", isOn,
                        pointing == Pointing::Form ? cells.firstRow : Area::open);
    if (layout.shape.isForm)
        return fail(tr("The table is read as a form, which has no columns to shape."), tr("Turn the form off first."));
    Layout span = spanOf(layout, cells);
    span.endLane = std::min(span.endLane, sheet.endLane(layout));
    ShapeRequest request = requestFor(layout.shape);
    request.shape.isChosen = true;
    request.shape.isAsItIs = false;
    if (pointing == Pointing::Values) {
        request.shape.across = {.lanes = request.shape.across.lanes};
        setLanes(request.shape.across.lanes, span, isOn);
        request.namesGroups = request.namesTotals = false;
        if (isOn)
            takeIntoHeader(span, layout);
    } else if (pointing == Pointing::Labels) {
        setLanes(request.shape.filledLanes, span, isOn);
    } else {
        CUPEL_TRY(setHeading(sheet, span.firstLine, isOn, layout, request.shape.headings));
    }
    CUPEL_TRY(settleShape(sheet, request, layout));
    return std::vector{layout};
}

} // namespace

Result<std::vector<ShapeChoice>> shapeChoicesOf(const ChunkStore& store, const Table& table)
{
    constexpr int64_t topRows = 450;
    const auto top = std::make_shared<Grid>(*table.grid);
    top->rowCount = std::min(top->rowCount, table.layout.area().firstRow + topRows);
    return lookAt(store, *top, [&](const SheetView& sheet) -> Result<std::vector<ShapeChoice>> {
        std::vector<ShapeChoice> choices;
        for (const ShapeProposal& proposal : proposeShapes(sheet, table.layout, true))
            choices.push_back({proposal, static_cast<int>(choices.size()) + 1});
        for (ShapeChoice& choice : choices) {
            const Result<std::vector<Layout>> layouts = layoutsInShape(sheet, table.layout, choice.proposal);
            const Result<TablePtr> built =
                layouts ? buildTable(store, top, layouts->front(), {}) : Failure(layouts.error());
            if (!built)
                continue;
            CUPEL_TRY(addFirstRecords(store, **built, choice));
            choice.isCurrent = isShapedAlike(table.layout, layouts->front());
            choice.example.dataset = mainDataset;
            teachFeed(sheet, layouts->front(), choice.example);
        }
        std::erase_if(choices, [](const ShapeChoice& choice) { return choice.names.isEmpty(); });
        return choices;
    });
}

Status chooseShape(Edit& edit, const Bronze& bronze, int table, const ShapeProposal& proposal)
{
    const Table& old = bronze.table(table);
    CUPEL_ASSIGN(const std::vector<Layout> layouts, lookAt(*bronze.store, *old.grid, [&](const SheetView& sheet) {
                     return layoutsInShape(sheet, old.layout, proposal);
                 }));
    CUPEL_TRY(setLayouts(edit, bronze, table, layouts));
    edit.setName(tr("Change the shape of %1").arg(bronze.tables[table].title()));
    return {};
}

Status settleLikelyShapes(Edit& edit, const Bronze& bronze, const Scope& tables, bool takesProposal)
{
    for (const int table : tables) {
        // It may have become a block of one before it.
        if (!edit.catalog().find<DeliveryTable>(bronze.tables[table].entry->id))
            continue;
        Layout kept = bronze.table(table).layout;
        kept.shape.isChosen = true;
        CUPEL_ASSIGN(const std::vector<Layout> layouts,
                     takesProposal ? proposeLayouts(bronze, table, {.shapeNumber = 1}) : std::vector{kept});
        CUPEL_TRY(setLayouts(edit, bronze, table, layouts));
    }
    edit.setName(tables.size() == 1 ? tr("Choose the shape of %1").arg(bronze.tables[tables.front()].title())
                                    : tr("Choose the shape of %1 tables").arg(grouped(std::ssize(tables))));
    return {};
}

bool isPointedAt(const Table& table, Pointing pointing, const Area& cells)
{
    const Shape& shape = table.layout.shape;
    const Layout span = spanOf(table.layout, cells);
    const auto hasAll = [&](const Lanes& lanes) {
        return std::ranges::lower_bound(lanes, span.endLane) - std::ranges::lower_bound(lanes, span.firstLane) ==
               span.endLane - span.firstLane;
    };
    switch (pointing) {
    case Pointing::Values:
        return hasAll(shape.across.lanes);
    case Pointing::Labels:
        return hasAll(shape.filledLanes);
    case Pointing::Heading: {
        const std::optional<CellOwner> owner = table.ownerOf(table.layout.cellAt(span.firstLine, span.firstLane));
        return owner && table.attributes[owner->slot].belonging == Belonging::Heading;
    }
    case Pointing::Blocks:
        return shape.hasBlocks;
    case Pointing::Form:
        break;
    }
    return shape.isForm;
}

Status pointAt(Edit& edit, const Bronze& bronze, int table, Pointing pointing, const Area& cells)
{
    const Table& old = bronze.table(table);
    CUPEL_ASSIGN(const std::vector<Layout> layouts, lookAt(*bronze.store, *old.grid, [&](const SheetView& sheet) {
                     return pointedLayouts(sheet, old, pointing, cells);
                 }));
    CUPEL_TRY(setLayouts(edit, bronze, table, layouts));
    edit.setName(tr("Change the shape of %1").arg(bronze.tables[table].title()));
    return {};
}

} // namespace cupel
