#include "core/read/shape/headings.h"

#include "core/base/text.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/leading_totals.h"

#include <map>
#include <set>

namespace cupel {
namespace {

/// What tells one level from another.
struct HeadingStyle {
    int64_t lane = 0;
    size_t indent = 0;
    bool isInCapitals = false;
    /// 2 for `1.3 Pens`.
    int64_t numbers = 0;
    std::string label;

    bool operator==(const HeadingStyle&) const = default;
};

class HeadingLevels {
public:
    HeadingLevels(const SheetView& sheet, const Layout& layout, std::span<const HeadingLine> headings)
        : m_sheet(sheet), m_layout(layout)
    {
        constexpr size_t mostLevels = 6;
        // All levels stand over the first record. After it, only a heading in another lane makes one more.
        for (const HeadingLine& heading : headings) {
            if (!heading.spot.exists() || m_styles.size() == mostLevels)
                continue;
            const int64_t lane = heading.spot.lane - heading.block->firstLane;
            if (m_firstRow.value_or(heading.row) == heading.row ||
                std::ranges::count(m_styles, lane, &HeadingStyle::lane) == 0)
                m_styles.push_back(styleOf(heading));
            m_firstRow = m_firstRow.value_or(heading.row);
        }
        std::ranges::stable_sort(m_styles, {}, &HeadingStyle::lane);
    }

    int count() const { return static_cast<int>(m_styles.size()); }

    /// Where its style does not tell, the last of several in a row is the innermost.
    int levelOf(const HeadingLine& heading, int64_t followers) const
    {
        if (count() == 1)
            return 0;
        const HeadingStyle style = styleOf(heading);
        if (std::ranges::count(m_styles, style) == 1)
            return static_cast<int>(std::ranges::find(m_styles, style) - m_styles.begin());
        const auto [first, end] = std::ranges::equal_range(m_styles, style.lane, {}, &HeadingStyle::lane);
        return static_cast<int>(std::clamp<int64_t>(
            std::max(first - m_styles.begin(), end - m_styles.begin() - 1 - followers), 0, count() - 1));
    }

private:
    HeadingStyle styleOf(const HeadingLine& heading) const
    {
        const std::string_view cell = m_sheet.cell(m_layout.cellAt(heading.spot.line, heading.spot.lane));
        const std::string_view text = trimmed(cell);
        const std::string number = patternOf(text.substr(0, text.find_first_not_of("0123456789.")));
        std::string label(text.ends_with(':') ? "" : labelIn(text));
        std::erase_if(label, isDigit);
        return {heading.spot.lane - heading.block->firstLane, static_cast<size_t>(text.data() - cell.data()),
                std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; }),
                std::ranges::count(number, '9'), label};
    }

    const SheetView& m_sheet;
    const Layout& m_layout;
    std::vector<HeadingStyle> m_styles;
    std::optional<int64_t> m_firstRow;
};

/// The cells that the headings of one level have in one place: at their start, or in a lane beside it.
struct HeadingCells {
    CellPath path;
    Spot current;
    /// The label that all of them have, and whether that is all that they have.
    std::optional<std::string> label;
    bool isOnlyLabel = true;

    void take(Spot spot, std::string_view text)
    {
        current = spot;
        label = label.value_or(std::string(labelIn(text))) == labelIn(text) ? labelIn(text) : "";
        isOnlyLabel = isOnlyLabel && text.ends_with(':');
    }
};

/// By level, and by lane from the block's first; -1 for a heading's start.
using CellsOfHeadings = std::map<std::pair<int, int64_t>, HeadingCells>;

/// Records before the first heading have theirs over the header, if a line there looks like one.
void addHeadingAbove(const SheetView& sheet, const Layout& layout, std::vector<HeadingLine>& headings)
{
    if (headings.empty() || headings.front().row == 0 || !headings.front().spot.exists() || layout.firstLine == 0 ||
        layout.shape.hasBlocks)
        return;
    const RepeatedBlock& block = *headings.front().block;
    const SheetLines lines(sheet, layout);
    const Spot above{layout.firstLine - 1, lines.nextFilled(layout.firstLine - 1, block.firstLane, block.endLane)};
    const std::string label(labelIn(lines.at(headings.front().spot)));
    if (above.lane == headings.front().spot.lane && labelIn(lines.at(above)) == label &&
        HeadingTest(sheet, layout).isHeading(above.line, above.lane, block))
        headings.insert(headings.begin(), {above, &block, 0});
}

/// A note, or a record with no figures, looks like a heading but seldom like the table's other headings.
void doubtOddHeadings(const SheetLines& lines, const Layout& layout, std::span<const HeadingLine> headings,
                      Arrangement& arrangement)
{
    constexpr int64_t mostSpaces = 5;
    const auto isProse = [](std::string_view text) {
        const int64_t spaces = std::ranges::count(text, ' ');
        return text.starts_with('*') || spaces > mostSpaces || (spaces > 1 && text.ends_with('.'));
    };
    const auto isInCapitals = [](std::string_view text) {
        return std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
    };
    int64_t count = 0;
    int64_t prose = 0;
    int64_t capitals = 0;
    for (const HeadingLine& heading : headings) {
        count += heading.spot.exists() ? 1 : 0;
        prose += isProse(lines.at(heading.spot)) ? 1 : 0;
        capitals += heading.spot.exists() && isInCapitals(lines.at(heading.spot)) ? 1 : 0;
    }
    const bool hasLevels = headings.size() > 1 && headings[1].row == headings[0].row;
    for (const HeadingLine& heading : headings) {
        const std::string_view text = lines.at(heading.spot);
        if (heading.spot.exists() && layout.shape.headings.lanesOfTotals.empty() &&
            !layout.shape.headings.labels.contains(toQString(text), Qt::CaseInsensitive) &&
            ((isProse(text) && prose * 2 <= count) || (!hasLevels && !isInCapitals(text) && capitals * 3 >= count * 2)))
            arrangement.addDoubt(
                layout.cellAt(heading.spot.line, heading.spot.lane),
                tr("%1 is taken for a heading, but is unlike the others").arg(inQuotes(toQString(text))));
    }
}

void takeHeading(const SheetLines& lines, const HeadingLine& heading, int level, bool isTotal, CellsOfHeadings& cells)
{
    for (auto inner = cells.lower_bound({level, -1}); inner != cells.end(); ++inner)
        inner->second.current = {};
    if (!heading.spot.exists())
        return;
    const std::string first(lines.at(heading.spot));
    const int64_t end = heading.block->endLane;
    cells[{level, -1}].take(heading.spot, first);
    for (Spot spot = heading.spot; (spot.lane = lines.nextFilled(spot.line, spot.lane + 1, end)) < end;)
        if (const std::string_view text = lines.at(spot); text != first && !(isTotal && isAmount(text)))
            cells[{level, spot.lane - heading.block->firstLane}].take(spot, text);
}

} // namespace

HeadingTest::HeadingTest(const SheetView& sheet, const Layout& layout) : m_lines(sheet, layout), m_layout(layout)
{
    for (const QString& label : layout.shape.headings.labels)
        m_labels.push_back(label.trimmed().toStdString());
    for (const QString& label : layout.shape.headings.exceptions)
        m_exceptions.push_back(label.trimmed().toStdString());
    if (layout.shape.headings.lanesOfTotals.empty())
        return;
    const int64_t lane = layout.shape.headings.lanesOfTotals.front();
    const int64_t endLane = sheet.endLane(layout);
    std::vector<int64_t> lines;
    for (int64_t line = layout.firstRecordLine(); line < sheet.endLine(layout); ++line)
        if (const int64_t first = m_lines.nextFilled(line, layout.firstLane, endLane);
            first < endLane && isAmount(m_lines.at(line, lane)) &&
            !(layout.isLeftOut(line) && hasTotalWord(m_lines.at(line, first))))
            lines.push_back(line);
    for (const size_t index : leadingTotalsAmong(
                                  lines.size(), [&](size_t i) { return m_lines.at(lines[i], lane); }, false)
                                  .indexes)
        m_totals.set(lines[index]);
}

bool HeadingTest::isHeading(int64_t line, int64_t first, const RepeatedBlock& block) const
{
    const Headings& headings = m_layout.shape.headings;
    const int64_t shift = block.firstLane - m_layout.firstLane;
    const auto isAmong = [&](const std::vector<std::string>& labels) {
        return std::ranges::any_of(
            labels, [&](const std::string& label) { return equalsIgnoringCase(label, m_lines.at(line, first)); });
    };
    if (isAmong(m_labels) || m_totals.test(line))
        return true;
    if (!std::ranges::binary_search(headings.lanes, first - shift))
        return false;
    // Some programs write a merged heading into each of its cells.
    const std::string text(m_lines.at(line, first));
    for (int64_t lane = first + 1; lane < block.endLane; ++lane)
        if (const std::string_view other = m_lines.at(line, lane);
            !other.empty() && !std::ranges::binary_search(headings.lanesBeside, lane - shift) &&
            (other != text || kindOf(text) != CellKind::Word))
            return false;
    return !isAmong(m_exceptions);
}

void addHeadings(const SheetView& sheet, const Layout& layout, std::vector<HeadingLine> headings,
                 const QStringList& names, Arrangement& arrangement)
{
    addHeadingAbove(sheet, layout, headings);
    const SheetLines lines(sheet, layout);
    const HeadingLevels levels(sheet, layout, headings);
    CellsOfHeadings cells;
    cells[{0, -1}];
    const bool hasTotals = !layout.shape.headings.lanesOfTotals.empty();
    if (hasTotals && headings.empty())
        arrangement.addDoubt(layout.cellAt(layout.firstRecordLine(), layout.shape.headings.lanesOfTotals.front()),
                             tr("The amounts do not add up to those over them, so subtotals count as records"));
    doubtOddHeadings(lines, layout, headings, arrangement);
    for (size_t first = 0, end = 0; first < headings.size(); first = end) {
        while (end < headings.size() && headings[end].row == headings[first].row)
            ++end;
        const auto levelAt = [&](size_t i) {
            return headings[i].spot.exists() ? levels.levelOf(headings[i], static_cast<int64_t>(end - i - 1)) : 0;
        };
        for (size_t i = first; i < end; ++i) {
            const HeadingLine& heading = headings[i];
            takeHeading(lines, heading, levelAt(i), hasTotals, cells);
            if (!heading.spot.exists())
                continue;
            const CellPosition cell = layout.cellAt(heading.spot.line, heading.spot.lane);
            arrangement.addNote(cell, lines.at(heading.spot));
            if (i + 1 < end ? levelAt(i + 1) <= levelAt(i) : heading.row == arrangement.rowCount)
                arrangement.addDoubt(cell, tr("%1 is taken for a heading, but has no records under it")
                                               .arg(inQuotes(toQString(lines.at(heading.spot)))));
        }
        const int64_t endRow = end < headings.size() ? headings[end].row : arrangement.rowCount;
        for (auto& [place, own] : cells)
            own.path.set(headings[first].row, own.current, endRow - headings[first].row);
    }
    QString labelBefore;
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
        auto& [place, own] = *cell;
        const std::string label = own.label.value_or("");
        const bool isLastOfLevel = std::next(cell) == cells.end() || std::next(cell)->first.first != place.first;
        if (!label.empty() && own.isOnlyLabel && !isLastOfLevel) {
            labelBefore = toQString(label);
            continue;
        }
        QString name = own.isOnlyLabel || label.empty() ? labelBefore : toQString(label);
        if (name.isEmpty())
            name = (place.first == 0 ? "Heading " : "Heading " + QString::number(place.first + 1) + ' ') +
                   names.value(place.second);
        labelBefore.clear();
        arrangement.attributes.push_back(
            {name.trimmed(),
             Belonging::Heading,
             {{.path = arrangement.addPath(std::move(own.path)), .label = own.isOnlyLabel ? "" : label}}});
    }
}

} // namespace cupel
