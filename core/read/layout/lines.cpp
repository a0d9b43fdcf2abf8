#include "core/read/layout/lines.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <QRegularExpression>
#include <QSet>

#include <numeric>
#include <set>

namespace cupel {
namespace {

void measure(Line& line)
{
    std::set<std::string_view> distinct;
    for (size_t lane = line.cells.size(); lane-- > 0;) {
        if (line.cells[lane].empty())
            continue;
        line.kinds[lane] = kindOf(line.cells[lane]);
        line.firstFilled = lane;
        ++line.filled;
        distinct.insert(line.cells[lane]);
    }
    line.distinct = static_cast<int>(distinct.size());
}

/// `indexes` ascend.
std::vector<Line> linesAt(const SheetView& sheet, const Layout& layout, const std::vector<int64_t>& indexes)
{
    const int64_t width = std::max<int64_t>(0, sheet.endLane(layout) - layout.firstLane);
    std::vector<Line> lines;
    for (const int64_t index : indexes)
        if (layout.isTransposed || !sheet.grid.isIdle(index))
            lines.push_back(
                {.index = index, .cells = std::vector<std::string>(width), .kinds = std::vector<CellKind>(width)});
    for (int64_t lane = 0; lane < width; ++lane)
        for (Line& line : lines)
            line.cells[lane] = trimmed(sheet.cell(layout.cellAt(line.index, layout.firstLane + lane))).substr(0, 200);
    std::ranges::for_each(lines, measure);
    std::erase_if(lines, [](const Line& line) { return line.filled == 0; });
    for (size_t i = 1; i < lines.size(); ++i)
        lines[i].isAfterGap =
            lines[i].index > lines[i - 1].index + 1 && std::ranges::binary_search(indexes, lines[i].index - 1);
    return lines;
}

/// Without those that are as often a word, a symbol or a code.
QSet<QString> listedUnits()
{
    static const WordList ordinary("units that are ordinary words");
    QSet<QString> all;
    for (const QString& line : WordList("units").entries() + WordList("unclear units").entries())
        for (const QString& spelling : line.section(" = ", 0, 0).split(" | "))
            if (spelling.size() > 2 && !ordinary.contains(spelling) && spelling != spelling.toUpper())
                all << spelling;
    return all;
}

enum class Habit { Blank, Digits, Words };

Habit habitOf(std::string_view cell)
{
    return cell.empty() ? Habit::Blank : std::ranges::any_of(cell, isDigit) ? Habit::Digits : Habit::Words;
}

/// What two in three of the lane's cells are, if they hold something.
std::optional<Habit> habitOf(Lines lines, size_t lane)
{
    for (const Habit habit : {Habit::Digits, Habit::Words})
        if (std::ranges::count_if(lines, [&](const Line& line) { return habitOf(line.cells[lane]) == habit; }) * 3 >=
            std::ssize(lines) * 2)
            return habit;
    return std::nullopt;
}

} // namespace

bool looksLikeUnit(const std::string& cell)
{
    static const QRegularExpression unit = WordList("unit shapes").pattern("^%1$");
    static const QSet<QString> listed = listedUnits();
    return cell.size() < 40 && (listed.contains(toQString(cell)) || unit.match(toQString(cell)).hasMatch());
}

int64_t SheetView::endLine(const Layout& layout) const
{
    return std::min<int64_t>(layout.endLine, layout.isTransposed ? grid.columnCount : grid.rowCount);
}

int64_t SheetView::endLane(const Layout& layout) const
{
    return std::min<int64_t>(layout.endLane, layout.isTransposed ? grid.rowCount : grid.columnCount);
}

bool Line::isNames() const
{
    return count(CellKind::Value) == 0 && count(CellKind::Word) > count(CellKind::Placeholder) &&
           (distinct > 1 || filled == 1);
}

bool Line::isLabelled() const
{
    const auto isLabel = [](const std::string& cell) { return cell.ends_with(':'); };
    const int64_t labels = std::ranges::count_if(cells, isLabel);
    if (labels > 0 && labels < filled)
        return isLabel(label()) && labels * 3 >= filled;
    return labels == 1 || (filled <= 3 && label().find(": ") != std::string::npos);
}

bool Line::isUnits() const
{
    static const WordList marks("unit row marks");
    const QString marker = foldName(toQString(label())).remove(':');
    if (marks.contains(marker) && count(CellKind::Value) == 0)
        return true;
    if (firstFilled > 0 && std::ranges::count(cells, "-") == filled)
        return true;
    const int words = count(CellKind::Word);
    return words > 0 && count(CellKind::Value) + count(CellKind::Year) == 0 &&
           std::ranges::count_if(cells, looksLikeUnit) * 5 >= int64_t{words} * 3;
}

int64_t sampleSize(const SheetView& sheet, const Layout& layout)
{
    constexpr int64_t cells = 100'000;
    return std::clamp<int64_t>(cells / std::max<int64_t>(1, sheet.endLane(layout) - layout.firstLane), 40, 2000);
}

std::vector<Line> readLines(const SheetView& sheet, const Layout& layout, int64_t first, int64_t end)
{
    std::vector<int64_t> indexes(std::max<int64_t>(0, std::min(end, sheet.endLine(layout)) - first));
    std::iota(indexes.begin(), indexes.end(), first);
    return linesAt(sheet, layout, indexes);
}

std::vector<Line> oddLinesAfter(const SheetView& sheet, const Layout& layout, const Line& header, Lines sample,
                                int64_t end)
{
    constexpr int watchedLanes = 3;
    // A header is told from the units and the record under it.
    constexpr int64_t following = 2;
    const int64_t first = sample.back().index + 1;
    const int64_t most = sampleSize(sheet, layout);
    std::set<int64_t> indexes;
    for (size_t lane = 0, watched = 0; lane < header.cells.size() && watched < watchedLanes && first < end; ++lane) {
        const std::optional<Habit> habit = habitOf(sample, lane);
        std::vector<int64_t> odd;
        for (int64_t index = first; habit && index < end && std::ssize(odd) <= most; ++index) {
            const std::string_view cell =
                trimmed(sheet.cell(layout.cellAt(index, layout.firstLane + static_cast<int64_t>(lane))));
            if (habitOf(cell) != habit || cell == header.cells[lane])
                odd.push_back(index);
        }
        if (!habit || std::ssize(odd) > most)
            continue;
        ++watched;
        for (const int64_t index : odd)
            for (int64_t close = std::max(first, index - 1); close < std::min(end, index + following + 1); ++close)
                indexes.insert(close);
    }
    return linesAt(sheet, layout, {indexes.begin(), indexes.end()});
}

bool holdsValues(Lines lines, size_t lane)
{
    int values = 0;
    int words = 0;
    for (const Line& line : lines.first(std::min<size_t>(lines.size(), 20))) {
        values += isValue(line.kinds[lane]) ? 1 : 0;
        words += line.kinds[lane] == CellKind::Word ? 1 : 0;
    }
    return values > 0 && values >= words;
}

int contrastOf(Lines lines)
{
    int lanes = 0;
    for (size_t lane = 0; lane < lines.front().kinds.size(); ++lane) {
        const CellKind kind = lines.front().kinds[lane];
        const bool isYearOverOthers = kind == CellKind::Year && lines.size() > 1 && lines[1].kinds[lane] != kind;
        lanes += (kind == CellKind::Word || isYearOverOthers) && holdsValues(lines.subspan(1), lane) ? 1 : 0;
    }
    return lanes;
}

bool startsLikeRecord(Lines lines)
{
    if (lines.size() < 2)
        return false;
    std::string own = lines[0].label();
    std::string next = lines[1].cells[lines[0].firstFilled];
    return std::erase_if(own, isDigit) > 0 && std::erase_if(next, isDigit) > 0 && own == next;
}

std::string patternOf(std::string_view cell)
{
    std::string pattern;
    for (const char c : cell) {
        const char mark = isDigit(c) ? '9' : isLetter(c) || static_cast<unsigned char>(c) >= 0x80 ? 'a' : c;
        if (pattern.empty() || pattern.back() != mark)
            pattern += mark;
    }
    return pattern;
}

} // namespace cupel
