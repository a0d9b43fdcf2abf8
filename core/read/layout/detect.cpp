#include "core/read/layout/detect.h"

#include "core/base/text.h"
#include "core/read/layout/body.h"
#include "core/read/layout/fields.h"
#include "core/read/layout/header.h"
#include "core/read/layout/totals.h"

#include <set>

namespace cupel {
namespace {

Lines from(Lines lines, int64_t index)
{
    return {std::ranges::lower_bound(lines, index, {}, &Line::index), lines.end()};
}

/// A sample from the frame's first line that is not blank.
std::vector<Line> headOf(const SheetView& sheet, const Layout& frame)
{
    const int64_t size = sampleSize(sheet, frame);
    for (int64_t first = frame.firstLine; first < sheet.endLine(frame); first += size)
        if (const std::vector<Line> lines = readLines(sheet, frame, first, first + size); !lines.empty())
            return lines.front().index == first
                       ? lines
                       : readLines(sheet, frame, lines.front().index, lines.front().index + size);
    return {};
}

Status placeHeader(const SheetView& sheet, Lines lines, const LayoutOptions& options, Layout& layout)
{
    const bool isFixed =
        options.headerLine || (sheet.grid.hasOwnHeader && layout.firstLine == 0 && !layout.isTransposed);
    if (!isFixed) {
        const auto isWideEnough = [&](const Line& line) { return line.filled >= options.headerMinCells; };
        const size_t header =
            options.headerMinCells > 0 ? std::ranges::find_if(lines, isWideEnough) - lines.begin() : findHeader(lines);
        if (header == lines.size())
            return fail(tr("No row near the top has %1 cells with something in them.").arg(options.headerMinCells),
                        tr("Ask for fewer (--header-min-cells), or name the header row (--header-row)."));
        layout.firstLine = lines[header].index;
        if (options.headerMinCells == 0 && !options.headerLines && isRecordLike(lines.subspan(header))) {
            layout.headerLines = 0;
            return {};
        }
        // With the number of lines given, the names found may be the lowest of them.
        for (size_t above = header; above > 0 && !lines[above].isAfterGap && options.headerMinCells == 0 &&
                                    header - above + 1 < static_cast<size_t>(options.headerLines.value_or(1));
             --above) {
            const Lines below = from(lines, layout.firstLine + *options.headerLines - 1);
            if (!below.empty() && !below.front().isNames())
                layout.firstLine = lines[above - 1].index;
        }
    }
    const Lines rest = from(lines, layout.firstLine);
    if (options.headerLine == 0)
        layout.headerLines = 0;
    else if (options.headerLines)
        layout.headerLines = *options.headerLines;
    else if (!rest.empty() && !sheet.grid.hasOwnHeader && isFixed)
        growHeader(sheet, rest, 0, layout);
    else if (!isFixed)
        growHeader(sheet, lines, lines.size() - rest.size(), layout);
    return {};
}

void trimBody(const SheetView& sheet, Lines lines, bool mayEndEarly, Layout& layout)
{
    Lines body = from(lines, std::max(layout.firstRecordLine(), layout.unitLine + 1));
    if (body.empty())
        return;
    std::vector<Line> watched(body.begin(), body.end());
    if (layout.headerLines > 0) {
        const Line& header = from(lines, layout.firstLine).front();
        std::ranges::move(oddLinesAfter(sheet, layout, header, body, sheet.endLine(layout)),
                          std::back_inserter(watched));
        std::erase_if(watched, [&](const Line& line) { return layout.isLeftOut(line.index); });
        if (watched.empty())
            return;
        body = watched;
        const Lines unitLines = layout.unitLine == Layout::noLine ? Lines() : from(lines, layout.unitLine);
        const Line* units = unitLines.empty() ? nullptr : &unitLines.front();
        if (const size_t next = mayEndEarly ? findNextTable(header, units, body) : body.size(); next < body.size()) {
            layout.endLine = body[next].index;
            body = body.first(next);
        }
        findUnitsAmong(units, body, layout);
        leaveOutInterruptions(header, units, body, layout);
        // Comments may come before the units.
        for (const Line& line : from(lines, layout.firstRecordLine()))
            if (line.index < layout.unitLine && isMarkedAsComment(line))
                layout.setLeftOut(line.index, true);
    }
    int64_t end = sheet.endLine(layout);
    while (!layout.isTransposed && sheet.grid.isIdle(end - 1))
        --end;
    std::vector<Line> tail =
        readLines(sheet, layout, std::max(body.front().index, end - sampleSize(sheet, layout)), end);
    std::erase_if(tail, [&](const Line& line) { return layout.isLeftOut(line.index); });
    leaveOutFooter(tail, layout);
    std::erase_if(tail, [&](const Line& line) { return layout.isLeftOut(line.index); });
    leaveOutTotals(sheet, body, tail, layout);
}

/// Trims each block's records, with what lies between the blocks out of the way.
void trimBlocks(const SheetView& sheet, Lines lines, const Blocks& found, Layout& layout)
{
    if (found.areSideBySide())
        return;
    Layout records = layout;
    int64_t line = found.blocks.front().firstLine;
    for (const RepeatedBlock& block : found.blocks) {
        for (; line < block.firstLine; ++line)
            records.leftOut.push_back(line);
        if (block.unitLine >= block.firstLine)
            records.leftOut.push_back(block.unitLine);
        line = std::max(block.firstLine, block.endLine);
    }
    records.endLine = line;
    const std::vector<int64_t> between = records.leftOut;
    trimBody(sheet, lines, false, records);
    std::ranges::set_difference(records.leftOut, between, std::back_inserter(layout.leftOut));
    layout.shape.unitLines = records.shape.unitLines;
}

/// A format that names its fields has no titles or notes among its records, but may have their totals.
void trimRecords(const SheetView& sheet, Lines lines, Layout& layout)
{
    const Lines body = from(lines, layout.firstRecordLine());
    const int64_t end = sheet.endLine(layout);
    if (!body.empty())
        leaveOutTotals(sheet, body, readLines(sheet, layout, std::max(body.front().index, end - 2), end), layout);
}

Result<Layout> frameOf(const SheetView& sheet, const LayoutOptions& options)
{
    Layout frame{.isTransposed = options.isTransposed.value_or(false),
                 .hasFileName = options.hasFileName,
                 .hasSheetName = options.hasSheetName,
                 .longForm = options.longForm};
    Area area = options.range.value_or(Area());
    area.firstRow += options.skipLines;
    frame.setArea(area);
    if (!options.headerLine && !sheet.grid.hasOwnHeader && (options.isTransposed || !options.shape.shape.isSet())) {
        // Titles lie above a table whichever way it runs, so they are found with the sheet upright.
        Layout upright;
        upright.setArea(area);
        const std::vector<Line> lines = headOf(sheet, upright);
        const Lines table = lines.empty() ? Lines() : Lines(lines).subspan(findHeader(lines));
        const bool isWhole = sheet.endLine(upright) - upright.firstLine <= sampleSize(sheet, upright);
        if (!table.empty() && options.isTransposed.value_or(isWhole && looksTransposed(table))) {
            frame.isTransposed = true;
            area.firstRow = options.range ? area.firstRow : table.front().index;
            frame.setArea(area);
        }
    }
    if (options.headerLine > 0) {
        frame.firstLine = *options.headerLine - 1;
        if (frame.firstLine >= sheet.endLine(frame))
            return fail(
                tr("The header is said to be in %1, past the end of the table.").arg(frame.lineName(frame.firstLine)),
                tr("Check the number (--header-row)."));
    }
    return frame;
}

/// Lays out the table that starts in `lines`, and marks the lines of its blocks as `taken`.
Result<Layout> layOut(const SheetView& sheet, Lines lines, Layout layout, const LayoutOptions& options, Bitmap& taken)
{
    const Shape& wanted = options.shape.shape;
    if (wanted.isForm) {
        CUPEL_TRY(settleForm(sheet, wanted, layout));
        return layout;
    }
    const bool mayEndEarly = layout.endLine == Area::open && !layout.isTransposed;
    CUPEL_TRY(placeHeader(sheet, lines, options, layout));
    if (options.unitLine)
        layout.unitLine = *options.unitLine - 1;
    if (wanted.across.isSet() && layout.headerLines == 0 && !options.headerLine && !options.headerLines)
        layout.headerLines = 1;
    const bool isPlain = sheet.grid.hasOwnHeader || (options.keepsAllLines && !wanted.hasBlocks);
    const std::optional<Blocks> found = isPlain ? std::nullopt : settleBlocks(sheet, wanted, layout);
    for (size_t i = 0; found && i < found->blocks.size(); ++i)
        taken.setRange(found->blocks[i].headerLine, found->blocks[i].endLine);
    for (int64_t line = layout.firstLine; !found && taken.any() && line < sheet.endLine(layout); ++line)
        if (taken.test(line))
            layout.endLine = line;
    if (!options.keepsAllLines && found)
        trimBlocks(sheet, lines, *found, layout);
    else if (!options.keepsAllLines && sheet.grid.hasOwnHeader)
        trimRecords(sheet, lines, layout);
    else if (!options.keepsAllLines)
        trimBody(sheet, lines, mayEndEarly, layout);
    CUPEL_TRY(settleShape(sheet, options.shape, layout));
    return layout;
}

} // namespace

Result<std::vector<Layout>> detectLayouts(const SheetView& sheet, const LayoutOptions& given)
{
    if (sheet.grid.rowCount == 0)
        return {};
    CUPEL_ASSIGN(Layout frame, frameOf(sheet, given));
    LayoutOptions options = given;
    std::vector<Layout> layouts;
    Bitmap taken;
    std::set<int64_t> starts{frame.firstLine};
    while (!starts.empty()) {
        frame.firstLine = starts.extract(starts.begin()).value();
        std::vector<Line> lines = taken.test(frame.firstLine) ? std::vector<Line>() : headOf(sheet, frame);
        std::erase_if(lines,
                      [&](const Line& line) { return std::ranges::count(given.commentLines, line.index + 1) > 0; });
        if (lines.empty() || (taken.any() && taken.test(lines[findHeader(lines)].index)))
            continue;
        CUPEL_ASSIGN(Layout layout, layOut(sheet, lines, frame, options, taken));
        for (const int64_t line : given.commentLines)
            layout.setLeftOut(line - 1, true);
        CUPEL_ASSIGN(layout.fields, chooseFields(sheet, layouts.empty() ? layout : layouts.front(), given.fields));
        starts.insert(layout.shape.otherTables.begin(), layout.shape.otherTables.end());
        if (layout.endLine != frame.endLine)
            starts.insert(layout.endLine);
        layouts.push_back(layout);
        options = {.keepsAllLines = given.keepsAllLines};
    }
    addOwnFields(sheet, layouts);
    // A PDF's reader has put there only what is about the records.
    if (!sheet.grid.pageParts.empty() && layouts.size() == 1 && given.fields.isEmpty() &&
        !layouts.front().shape.hasBlocks)
        layouts.front().fields = fieldsAbove(sheet, layouts.front());
    return layouts;
}

} // namespace cupel
