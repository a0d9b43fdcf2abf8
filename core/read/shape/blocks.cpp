#include "core/read/shape/blocks.h"

#include "core/base/text.h"
#include "core/read/layout/body.h"
#include "core/read/shape/block_fields.h"
#include "core/read/shape/header_values.h"

#include <map>
#include <set>

namespace cupel {
namespace {

/// The first block's header, to know it again.
class HeaderFinder {
public:
    HeaderFinder(const SheetView& sheet, const Layout& layout)
        : m_lines(sheet, layout), m_layout(layout), m_endLane(sheet.endLane(layout))
    {
        for (int64_t lane = layout.firstLane; lane < m_endLane; ++lane)
            for (int line = 0; line < layout.headerLines; ++line)
                if (const std::string_view text = m_lines.at(layout.firstLine + line, lane); !text.empty())
                    m_names.push_back({{line, lane - layout.firstLane}, std::string(text)});
        for (size_t count = 2; count < m_names.size(); ++count) {
            const int64_t shift = m_names[count].spot.lane - m_names.front().spot.lane;
            if (m_names[count].text == m_names.front().text && shift > 0 &&
                hasNames(std::span(m_names).first(count), layout.firstLine, layout.firstLane + shift))
                m_names.resize(count);
        }
        for (Name& name : m_names)
            if (const QString text = toQString(name.text);
                std::ranges::binary_search(layout.shape.across.lanes, layout.firstLane + name.spot.lane) &&
                valueInHeader(text).second > 0)
                name.pattern = generalisedHeader(text);
    }

    /// 0 if there are no names to go by.
    int64_t width() const { return m_names.size() < 2 ? 0 : m_names.back().spot.lane + 1; }

    bool startsAt(int64_t line, int64_t lane) const { return hasNames(std::span(m_names).first(1), line, lane); }

    /// A header with more names is another.
    bool isAt(int64_t line, int64_t lane) const
    {
        const Spot next{line + m_layout.headerLines - 1, lane + width()};
        return (hasNames(m_names, line, lane) || (lane == m_layout.firstLane && hasOtherValues(line))) &&
               (next.lane >= m_endLane || m_lines.at(next).empty() ||
                startsAt(line, next.lane - m_names.front().spot.lane));
    }

private:
    struct Name {
        /// From the header's corner.
        Spot spot;
        std::string text;
        /// Set if it has a value across the top, which another block may have otherwise.
        QString pattern;
    };

    /// Whether the header stands here with other dates, and perhaps fewer.
    bool hasOtherValues(int64_t line) const
    {
        const int64_t lane = m_layout.firstLane;
        int values = 0;
        const auto fits = [&](const Name& name) {
            const std::string_view cell = m_lines.at(line + name.spot.line, lane + name.spot.lane);
            if (name.pattern.isEmpty() || cell.empty())
                return name.pattern.isEmpty() ? equalsIgnoringCase(cell, name.text) : values > 0;
            ++values;
            // A unit in brackets is found by its place in the first block's cell.
            return generalisedHeader(toQString(cell)).compare(name.pattern, Qt::CaseInsensitive) == 0 &&
                   (!name.pattern.contains('(') || cell.size() == name.text.size());
        };
        return m_layout.shape.across.isSet() &&
               (m_names.front().spot == Spot{0, 0} || m_lines.at(line, lane).empty()) &&
               std::ranges::all_of(m_names, fits) && values > 0;
    }

    bool hasNames(std::span<const Name> names, int64_t line, int64_t lane) const
    {
        return std::ranges::all_of(names, [&](const Name& name) {
            return equalsIgnoringCase(m_lines.at(line + name.spot.line, lane + name.spot.lane), name.text);
        });
    }

    SheetLines m_lines;
    const Layout& m_layout;
    int64_t m_endLane;
    std::vector<Name> m_names;
};

/// A block has the lanes up to the next to its side, so that no cell between them is lost.
void shareOutLanes(Blocks& found, int64_t endLane)
{
    std::set<int64_t> starts;
    for (const RepeatedBlock& block : found.blocks)
        starts.insert(block.firstLane);
    for (RepeatedBlock& block : found.blocks) {
        const auto next = starts.lower_bound(block.firstLane + found.width);
        block.endLane = next == starts.end() ? endLane : *next;
    }
}

/// Each runs to the next header under it, or to another table.
void shareOutLines(Blocks& found, const Layout& layout)
{
    std::map<int64_t, RepeatedBlock*> open;
    for (RepeatedBlock& block : found.blocks) {
        for (auto above = open.upper_bound(block.firstLane - found.width);
             above != open.end() && above->first < block.firstLane + found.width; above = open.erase(above))
            above->second->endLine = std::min(above->second->endLine, block.headerLine);
        open[block.firstLane] = &block;
        const std::vector<int64_t>& others = layout.shape.otherTables;
        if (const auto other = std::ranges::upper_bound(others, block.headerLine); other != others.end())
            block.endLine = std::min(block.endLine, *other);
    }
}

/// The line under a block's header is its units if it looks so. What is found is kept by the line's text.
void findUnitLines(const SheetView& sheet, const Layout& layout, Blocks& found)
{
    const SheetLines lines(sheet, layout);
    const int64_t distance =
        layout.unitLine >= layout.firstRecordLine() ? layout.unitLine - layout.firstLine : layout.headerLines;
    std::map<std::string, bool> known;
    std::string text;
    for (RepeatedBlock& block : found.blocks) {
        const int64_t line = block.headerLine + distance;
        bool hasNumber = line >= block.endLine;
        text.clear();
        for (int64_t lane = block.firstLane; lane < block.firstLane + found.width && !hasNumber; ++lane) {
            const std::string_view cell = lines.at(line, lane);
            hasNumber = !cell.empty() && isDigit(cell.front()) && isDigit(cell.back());
            text.append(cell).append("\n");
        }
        if (&block == &found.blocks.front())
            known[text] = layout.unitLine != Layout::noLine;
        else if (hasNumber)
            continue;
        const auto [isUnits, isNew] = known.try_emplace(text);
        if (isNew) {
            const Layout own{layout.isTransposed, line, line + 1, block.firstLane, block.firstLane + found.width};
            const std::vector<Line> one = readLines(sheet, own, line, line + 1);
            isUnits->second = !one.empty() && one.front().isUnits();
        }
        block.unitLine = isUnits->second ? line : Layout::noLine;
    }
    found.blocks.front().unitLine = layout.unitLine;
}

/// Whether something follows a blank line, a label or the start of a header among the block's records.
bool hasBreak(const SheetLines& lines, const HeaderFinder& header, const RepeatedBlock& block)
{
    bool isAfterRecord = false;
    bool isAfterBreak = false;
    for (int64_t line = block.firstLine; line < block.endLine; ++line) {
        const int64_t first = lines.nextFilled(line, block.firstLane, block.endLane);
        if (first == block.endLane || !labelIn(lines.at(line, first)).empty() || header.startsAt(line, block.firstLane))
            isAfterBreak = isAfterRecord;
        else if (isAfterBreak)
            return true;
        else
            isAfterRecord = true;
    }
    return false;
}

} // namespace

Blocks wholeTable(const SheetView& sheet, const Layout& layout)
{
    return {{{layout.firstLine, layout.unitLine, layout.firstRecordLine(), sheet.endLine(layout), layout.firstLane,
              sheet.endLane(layout)}},
            {},
            std::max<int64_t>(0, sheet.endLane(layout) - layout.firstLane)};
}

Blocks findBlocks(const SheetView& sheet, const Layout& layout)
{
    const HeaderFinder header(sheet, layout);
    if (header.width() == 0)
        return wholeTable(sheet, layout);
    Blocks found{.width = header.width()};
    const int64_t endLine = sheet.endLine(layout);
    const int64_t endLane = sheet.endLane(layout);
    for (int64_t line = layout.firstLine; line < endLine; ++line)
        for (int64_t lane = layout.firstLane; lane + found.width <= endLane; ++lane)
            if (found.blocks.empty() || header.isAt(line, lane))
                found.blocks.push_back({line, Layout::noLine, line + layout.headerLines, endLine, lane});
    if (found.blocks.empty())
        return wholeTable(sheet, layout);
    shareOutLanes(found, endLane);
    shareOutLines(found, layout);
    findBlockFields(sheet, layout, found);
    findUnitLines(sheet, layout, found);
    return found;
}

std::vector<int64_t> otherTablesAmong(const SheetView& sheet, const Layout& layout, const Blocks& found)
{
    const SheetLines lines(sheet, layout);
    const HeaderFinder header(sheet, layout);
    std::set<int64_t> starts;
    for (const RepeatedBlock& block : found.blocks) {
        if (layout.isTransposed || found.blocks.front().headerLine != layout.firstLine || header.width() == 0 ||
            !hasBreak(lines, header, block))
            continue;
        const Layout own{false, block.headerLine, block.endLine, block.firstLane, block.endLane};
        const int64_t last = block.headerLine + layout.headerLines - 1;
        std::vector<Line> all = readLines(sheet, own, last, last + sampleSize(sheet, own));
        if (all.size() < 3)
            continue;
        std::ranges::move(oddLinesAfter(sheet, own, all.front(), Lines(all).subspan(1), block.endLine),
                          std::back_inserter(all));
        // Another table's fields set it apart as a blank line does.
        for (size_t i = 2; i < all.size(); ++i)
            all[i].isAfterGap |= all[i - 1].isLabelled();
        const Line* units = all[1].index == block.unitLine ? &all[1] : nullptr;
        const Lines body = Lines(all).subspan(units ? 2 : 1);
        if (const size_t next = findNextTable(all.front(), units, body); next < body.size())
            starts.insert(body[next].index);
    }
    return {starts.begin(), starts.end()};
}

} // namespace cupel
