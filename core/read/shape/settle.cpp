#include "core/read/shape/settle.h"

#include "core/base/text.h"
#include "core/read/layout/body.h"
#include "core/read/layout/header.h"
#include "core/read/shape/across_guesses.h"
#include "core/read/shape/forms.h"
#include "core/read/shape/headings.h"
#include "core/read/shape/labels.h"

namespace cupel {
namespace {

constexpr int64_t sampledShapeLines = 300;

/// Only a table with something over its header, or under its last record, can have fields.
bool mayHaveFields(const SheetView& sheet, const Layout& layout)
{
    const Layout upright;
    const SheetLines rows(sheet, upright);
    const int64_t last = std::min(layout.area().endRow, sheet.grid.rowCount) - 1;
    const int64_t first = rows.nextFilled(last, 0, sheet.grid.columnCount);
    return layout.area().firstRow > 0 || layout.headerLines > 1 ||
           (first < sheet.grid.columnCount && !labelIn(rows.at(last, first)).empty());
}

/// Detection leaves out lone texts, which now are headings; but not remarks, nor the notes at the end.
void takeHeadingsBack(const SheetView& sheet, Layout& layout)
{
    const HeadingTest test(sheet, layout);
    const RepeatedBlock whole = wholeTable(sheet, layout).blocks.front();
    int64_t lastRecord = whole.endLine - 1;
    while (lastRecord > whole.firstLine &&
           (layout.isLeftOut(lastRecord) || readLines(sheet, layout, lastRecord, lastRecord + 1).empty()))
        --lastRecord;
    std::erase_if(layout.leftOut, [&](int64_t index) {
        const std::vector<Line> one = readLines(sheet, layout, index, index + 1);
        return index < lastRecord && !std::ranges::binary_search(layout.shape.unitLines, index) && !one.empty() &&
               !isMarkedAsComment(one.front()) && !one.front().label().starts_with('#') && !isPlainTotal(one.front()) &&
               one.front().label().find_first_not_of("-=_ ") != std::string::npos &&
               test.isHeading(index, layout.firstLane + static_cast<int64_t>(one.front().firstFilled), whole);
    });
}

Status settleFilled(const SheetView& sheet, Lines records, Layout& layout)
{
    const QStringList names = headerNames(sheet, layout);
    Lanes& lanes = layout.shape.filledLanes;
    const Lanes wanted = lanes;
    std::erase_if(lanes, [&](int64_t lane) {
        return lane < layout.firstLane || lane - layout.firstLane >= names.size() ||
               !holdsLabels(records, lane - layout.firstLane, names[lane - layout.firstLane]);
    });
    if (lanes.empty() && layout.shape.isChosen)
        return fail(tr("There are no labels in %1 to fill down.").arg(spellLanes(wanted, layout.isTransposed)),
                    tr("Choose names, dates or codes. Amounts are never filled down, since they would count again."));
    return {};
}

Status settleAcross(const SheetView& sheet, const ShapeRequest& request, Lines records, Layout& layout)
{
    Across& across = layout.shape.across;
    std::erase_if(across.lanes, [&](int64_t lane) { return lane < layout.firstLane || lane >= sheet.endLane(layout); });
    std::erase_if(across.totalLanes,
                  [&](int64_t lane) { return lane < layout.firstLane || lane >= sheet.endLane(layout); });
    if (layout.headerLines == 0 || !across.isSet())
        return fail(tr("There is no header over %1 to take values from.")
                        .arg(spellLanes(request.shape.across.lanes, layout.isTransposed)),
                    tr("Check the columns (--across) and the header's row (--header-row)."));
    const HeaderSample sample(sheet, layout, records);
    std::erase_if(across.lanes, [&](int64_t lane) { return sample.isUnused(lane); });
    if (!request.namesTotals)
        across.totalLanes = sample.totalsOf(across.lanes);
    std::erase_if(across.lanes, [&](int64_t lane) { return std::ranges::binary_search(across.totalLanes, lane); });
    if (!request.namesGroups && across.isSet())
        sample.findNames(across);
    if (groupsAcross(sheet, layout).count == 0)
        return fail(tr("No header in %1 is a value.").arg(spellLanes(request.shape.across.lanes, layout.isTransposed)),
                    tr("Check the columns (--across), and that each name has a * for the value (--across-name)."));
    return {};
}

} // namespace

std::vector<Line> firstRecords(const SheetView& sheet, const Layout& layout)
{
    Layout top = layout;
    top.endLine =
        std::min(layout.endLine, layout.firstRecordLine() + std::min(sampledShapeLines, sampleSize(sheet, layout)));
    const Blocks found = layout.shape.hasBlocks ? findBlocks(sheet, top) : wholeTable(sheet, top);
    top.endLane = found.blocks.front().endLane;
    std::vector<Line> lines;
    for (const RepeatedBlock& block : found.blocks)
        if (block.firstLane == layout.firstLane)
            for (Line& line : readLines(sheet, top, block.firstLine, block.endLine))
                if (line.index != block.unitLine &&
                    !(layout.isLeftOut(line.index) && (line.filled > 2 || line.count(CellKind::Value) > 0)))
                    lines.push_back(std::move(line));
    return lines;
}

std::optional<Blocks> settleBlocks(const SheetView& sheet, const Shape& wanted, Layout& layout)
{
    if (layout.headerLines == 0 || wanted.isAsItIs ||
        (!wanted.hasBlocks && (layout.isTransposed || !(wanted.across.isSet() || mayHaveFields(sheet, layout)))))
        return std::nullopt;
    Layout tried = layout;
    tried.shape.blockFields = wanted.blockFields;
    tried.shape.across = wanted.across;
    tried.shape.otherTables.clear();
    Blocks found = findBlocks(sheet, tried);
    if (found.blocks.size() == 1 && layout.headerLines > 1) {
        Layout lower = tried;
        lower.firstLine = layout.firstRecordLine() - 1;
        lower.headerLines = 1;
        // Repeated names beside a first column that is not repeated are groups, and not blocks.
        if (Blocks more = findBlocks(sheet, lower);
            more.blocks.size() > 1 && !SheetLines(sheet, lower).at(lower.firstLine, lower.firstLane).empty())
            std::tie(tried, found) = std::pair(lower, std::move(more));
    }
    if (found.blocks.size() == 1 && !wanted.hasBlocks)
        return std::nullopt;
    tried.shape.otherTables = otherTablesAmong(sheet, tried, found);
    if (!tried.shape.otherTables.empty())
        found = findBlocks(sheet, tried);
    const auto isOwn = [](const BlockField& field) { return field.isOfBlocks && field.varies && !field.label.empty(); };
    if (!wanted.hasBlocks && !wanted.across.isSet() && std::ranges::none_of(found.fields, isOwn))
        return std::nullopt;
    for (const BlockField& field : found.fields)
        if (field.isOfBlocks && (field.varies || !field.label.empty()) &&
            !tried.shape.blockFields.contains(field.name, Qt::CaseInsensitive))
            tried.shape.blockFields << field.name;
    tried.shape.hasBlocks = true;
    layout = tried;
    return found;
}

Status settleShape(const SheetView& sheet, const ShapeRequest& request, Layout& layout)
{
    Shape& shape = layout.shape;
    const Shape& wanted = request.shape;
    shape.isChosen = wanted.isChosen;
    shape.isAsItIs = wanted.isAsItIs;
    shape.headings = wanted.headings;
    shape.filledLanes = wanted.filledLanes;
    shape.across = wanted.across;
    shape.mergedLanes.clear();
    if (wanted.isAsItIs || (!shape.isSet() && sheet.grid.merges.empty()))
        return {};
    if (shape.headings.isSet())
        takeHeadingsBack(sheet, layout);
    std::vector<Line> records = firstRecords(sheet, layout);
    std::erase_if(records,
                  [](const Line& line) { return line.filled == 1 && line.kinds[line.firstFilled] == CellKind::Word; });
    Layout first = layout;
    first.endLane = records.empty() ? layout.endLane : layout.firstLane + std::ssize(records.front().cells);
    first.shape.mergedLanes = lanesOfMergedLabels(sheet, first, records);
    if (!shape.filledLanes.empty())
        CUPEL_TRY(settleFilled(sheet, records, first));
    if (shape.across.isSet())
        CUPEL_TRY(settleAcross(sheet, request, records, first));
    shape = first.shape;
    for (Lanes* labels : {&shape.mergedLanes, &shape.filledLanes})
        std::erase_if(*labels, [&](int64_t lane) { return std::ranges::binary_search(shape.across.lanes, lane); });
    return {};
}

Status settleForm(const SheetView& sheet, const Shape& wanted, Layout& layout)
{
    const std::vector<Line> lines =
        readLines(sheet, layout, layout.firstLine, layout.firstLine + sampleSize(sheet, layout));
    if (lines.empty())
        return fail(tr("There is no form there: every cell is empty."), tr("Check the range."));
    const auto isKnown = [&](const Line& line) {
        return wanted.blockFields.contains(toQString(formLabelOf(line)), Qt::CaseInsensitive);
    };
    const auto known = std::ranges::find_if(lines, isKnown);
    const size_t start =
        wanted.formLines > 0 ? 0 : startOfForm(lines).value_or(known == lines.end() ? 0 : known - lines.begin());
    layout.firstLine = lines[start].index;
    layout.headerLines = 0;
    layout.unitLine = Layout::noLine;
    layout.leftOut.clear();
    layout.shape = {.isForm = true, .formLines = wanted.formLines, .isChosen = true};
    return {};
}

} // namespace cupel
