#include "core/read/layout/header.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/body.h"
#include "core/read/layout/sums.h"

#include <QSet>

namespace cupel {
namespace {

constexpr size_t mostTitleLines = 60;
constexpr int mostHeaderLines = 6;
/// With fewer cells, a line may as well be a label and its value.
constexpr int leastTableWidth = 3;
/// So many values of one pattern under a name show that two columns are a table.
constexpr size_t alikeLinesOfNarrowTable = 4;
/// A title has at most one cell for so many of the table's, and a header more than one for so many.
constexpr int cellsPerTitleCell = 3;
constexpr int cellsPerHeaderCell = 2;
/// After more lines than this that look like records, no header is looked for.
constexpr int mostRecordsAboveHeader = 3;
/// To displace a full line of names, a later line needs names over more lanes of values than this.
constexpr int contrastToDisplace = 2;
constexpr int contrastToDisplaceAfterGap = 1;
/// A further line of the header has at most one value in so many cells, and names at least so many lanes of values:
/// two, and one in three.
constexpr int cellsPerValueInHeader = 6;
constexpr int leastContrastOfFurtherLine = 2;
constexpr int valueLanesPerFurtherName = 3;
/// The share of its cells that are patterned like those below, from which a first line is a record.
constexpr double alikeShareOfRecord = 0.75;
/// Fewer numbers in order may be so by chance.
constexpr size_t leastStepsOfScale = 3;
/// How many lines show which lanes are in use.
constexpr size_t sampledBodyLines = 50;

/// The number of cells in the line that holds the middle cell, so that many short lines count for little.
int typicalWidth(Lines lines)
{
    std::vector<int> widths;
    int cells = 0;
    for (const Line& line : lines.first(std::min(lines.size(), mostTitleLines * 2))) {
        widths.push_back(line.filled);
        cells += line.filled;
    }
    std::ranges::sort(widths);
    int seen = 0;
    const auto middle = std::ranges::find_if(widths, [&](int width) { return (seen += width) * 2 >= cells; });
    return middle == widths.end() ? 0 : *middle;
}

/// Whether the few lines under two names, up to a gap, have results in this lane: by its unit, by their codes, or by
/// being numbers all.
bool isShortTable(Lines lines, size_t lane)
{
    const Lines below = lines.subspan(1, std::min(lines.size() - 1, alikeLinesOfNarrowTable));
    const Lines block{below.begin(), std::ranges::find_if(below, &Line::isAfterGap)};
    const auto hasNumber = [&](const Line& line) {
        return !line.isLabelled() && line.filled == 2 && isAmount(line.cells[lane]);
    };
    const auto hasCode = [&](const Line& line) {
        return std::ranges::any_of(line.label(), isDigit) &&
               patternOf(line.label()) == patternOf(block.front().label());
    };
    return block.size() > 1 && std::ranges::all_of(block, hasNumber) &&
           (block.size() > 2 || lines.front().cells[lane].ends_with(')') || std::ranges::all_of(block, hasCode));
}

/// Names with values right under them: a table, however small beside those that follow.
bool startsTable(Lines lines)
{
    const Line& first = lines.front();
    if (lines.size() < 2 || first.filled < 2 || !first.isNames() || first.isLabelled())
        return false;
    // Units, or the name of a section, may come between.
    const Line& next =
        lines[lines.size() > 2 && (lines[1].isUnits() || (lines[1].filled == 1 && first.filled >= leastTableWidth))
                  ? 2
                  : 1];
    for (size_t lane = 0; lane < first.kinds.size(); ++lane) {
        if (first.kinds[lane] != CellKind::Word || next.kinds[lane] != CellKind::Value || next.isLabelled())
            continue;
        // Two columns can be a list of labels and details, whose values are not alike.
        const auto isAlike = [&](const Line& line) {
            return patternOf(line.cells[lane]) == patternOf(next.cells[lane]);
        };
        if (first.filled >= leastTableWidth || isShortTable(lines, lane) ||
            (&next != &lines[1] && lines[1].cells.front().empty()) ||
            (lines.size() > alikeLinesOfNarrowTable &&
             std::ranges::all_of(lines.subspan(1, alikeLinesOfNarrowTable), isAlike)))
            return true;
    }
    return false;
}

/// Whether `lines[later]` is a better header than the first line.
bool outranks(Lines lines, size_t later)
{
    const Line& first = lines.front();
    const Line& other = lines[later];
    if (!other.isNames() || other.isLabelled() || startsLikeRecord(lines.subspan(later)) ||
        (other.isUnits() && !other.isAfterGap && first.filled > 1))
        return false;
    if (later + 1 == lines.size())
        return first.filled == 1 && other.filled >= leastTableWidth;
    if (other.filled * cellsPerHeaderCell <= typicalWidth(lines.subspan(later + 1)))
        return false;
    const bool hasGap = std::ranges::any_of(lines.subspan(1, later), &Line::isAfterGap);
    const bool hasContrast = contrastOf(lines.subspan(later)) > 0;
    if (first.filled == 1 && other.filled > 1)
        return first.firstFilled == 0 || other.filled >= leastTableWidth || hasGap || hasContrast;
    if (first.isLabelled())
        return hasContrast || hasGap || other.filled > first.filled;
    if (!hasContrast)
        return other.filled > first.filled && (hasGap || first.filled * cellsPerHeaderCell <= lines[later + 1].filled);
    if (first.filled == 1)
        return hasGap || std::ranges::count(first.label(), ' ') > std::ranges::count(other.label(), ' ') + 1;
    // Names across the whole table are its header, even if a record right under them has a word for its one number.
    const bool namesAll = first.isNames() && first.filled + 1 >= other.filled && first.distinct * 2 > first.filled &&
                          other.filled >= leastTableWidth;
    if (namesAll && (first.filled >= leastTableWidth || first.firstFilled == 1))
        return contrastOf(lines.subspan(later)) > (hasGap ? contrastToDisplaceAfterGap : contrastToDisplace) &&
               (hasGap || other.distinct > first.distinct);
    return hasGap || !first.isNames() || other.distinct > first.distinct;
}

/// Whether a later line is the header that the first is, perhaps with more names or with other years.
bool headsLikeTable(Lines lines, size_t later)
{
    const Line& first = lines.front();
    const Line& other = lines[later];
    if (first.filled < 2 || !first.isNames() || first.isLabelled())
        return false;
    const auto isInOther = [&](const std::string& name) {
        return name.empty() || std::ranges::count(other.cells, name) > 0;
    };
    const bool haveYears =
        first.count(CellKind::Year) > 1 && other.count(CellKind::Year) > 1 && other.label() == first.label();
    return other.cells == first.cells || (later > 1 && contrastOf(lines.first(later)) > 0 &&
                                          (haveYears || std::ranges::all_of(first.cells, isInOther)));
}

bool isTitle(Lines lines)
{
    if (lines.size() < 2)
        return false;
    const Line& first = lines.front();
    if (first.label().starts_with('#') && lines[1].label().starts_with('#') &&
        (first.label().size() == 1 || first.label()[1] == ' ') && !startsTable(lines))
        return true;
    if ((first.filled == 1 || first.isLabelled()) && first.filled * cellsPerTitleCell <= typicalWidth(lines.subspan(1)))
        return true;
    if (endsWithPageNumber(first) && lines[1].isNames() && contrastOf(lines.subspan(1)) > 0)
        return true;
    // Names over figures that come again further down are the header of each page.
    if (first.filled > 1 && first.isNames() && !first.isLabelled() && !lines[1].isLabelled() &&
        contrastOf(lines.first(2)) > 0 && std::ranges::count(lines, first.cells, &Line::cells) > 1)
        return false;
    int records = 0;
    for (size_t later = 1; later < std::min(lines.size(), mostTitleLines); ++later) {
        const Line& previous = lines[later - 1];
        records +=
            previous.filled >= leastTableWidth && previous.count(CellKind::Value) > 0 && !previous.isLabelled() ? 1 : 0;
        if (records > mostRecordsAboveHeader || headsLikeTable(lines, later) || startsTable(lines.subspan(later - 1)))
            return false;
        if (outranks(lines, later))
            return true;
    }
    return false;
}

/// How many lanes in use have no name, or one that an earlier lane has.
int unclearLanes(const SheetView& sheet, const Layout& layout, Lines body)
{
    const QStringList names = headerNames(sheet, layout);
    QSet<QString> seen{QString()};
    int unclear = 0;
    for (qsizetype lane = 0; lane < names.size(); ++lane) {
        if (std::ranges::all_of(body, [&](const Line& line) { return line.cells[lane].empty(); }))
            continue;
        unclear += seen.contains(names[lane].trimmed()) ? 1 : 0;
        seen << names[lane].trimmed();
    }
    return unclear;
}

/// Whether a merged cell ties `line` to the one before it.
bool isMergedWithPrevious(const SheetView& sheet, const Layout& layout, int64_t line)
{
    return std::ranges::any_of(sheet.grid.merges, [&](const Area& merge) {
        Layout merged{.isTransposed = layout.isTransposed};
        merged.setArea(merge);
        return merged.firstLine < line && line < merged.endLine && merged.firstLane >= layout.firstLane &&
               merged.firstLane < layout.endLane;
    });
}

/// More names, over a good share of the lanes that hold values further down, where the header leaves room for them.
bool continuesHeader(Lines lines, const Line& header)
{
    const Line& line = lines.front();
    // A name can look like a value: the 1:10 of an extract.
    if (lines.size() < 2 || line.isAfterGap || line.count(CellKind::Value) * cellsPerValueInHeader > line.filled ||
        line.distinct < 2 || line.cells == header.cells)
        return false;
    int valueLanes = 0;
    bool hasRoom = header.distinct < header.filled;
    for (size_t lane = 0; lane < line.kinds.size(); ++lane) {
        valueLanes += holdsValues(lines.subspan(1), lane) ? 1 : 0;
        hasRoom |= header.cells[lane].empty() && !line.cells[lane].empty() && lane > header.firstFilled;
    }
    const int contrast = contrastOf(lines);
    return contrast >= leastContrastOfFurtherLine && contrast * valueLanesPerFurtherName > valueLanes && hasRoom &&
           !startsLikeRecord(lines);
}

} // namespace

QStringList headerNames(const SheetView& sheet, const Layout& layout)
{
    const int64_t endLine = std::min(layout.firstRecordLine(), sheet.endLine(layout));
    Layout header = layout;
    header.endLine = endLine;
    std::vector<Area> merges;
    std::ranges::copy_if(sheet.grid.merges, std::back_inserter(merges), [&](const Area& merge) {
        return header.area().contains({merge.firstRow, static_cast<int>(merge.firstColumn)});
    });

    QStringList names;
    std::vector<QString> groups(std::max<int64_t>(0, endLine - layout.firstLine));
    for (int64_t lane = layout.firstLane; lane < sheet.endLane(layout); ++lane) {
        QStringList parts;
        bool isSameGroup = merges.empty() && !groups.empty() && !isBlank(sheet.cell(layout.cellAt(endLine - 1, lane)));
        for (int64_t line = layout.firstLine; line < endLine; ++line) {
            CellPosition cell = layout.cellAt(line, lane);
            const auto merge = std::ranges::find_if(merges, [&](const Area& area) { return area.contains(cell); });
            if (merge != merges.end())
                cell = {merge->firstRow, static_cast<int>(merge->firstColumn)};
            QString& part = groups[line - layout.firstLine];
            const QString text =
                layout.lineOf(cell) == line && line != layout.unitLine ? toQString(sheet.cell(cell)) : QString();
            isSameGroup = isSameGroup && text.trimmed().isEmpty();
            if (!isSameGroup)
                part = text;
            if (!isBlank(part.toStdString()))
                parts << (layout.headerLines == 1 ? part : part.trimmed());
        }
        names << parts.join(' ');
    }
    return names;
}

size_t findHeader(Lines lines)
{
    size_t header = 0;
    while (isTitle(lines.subspan(header)))
        ++header;
    return header;
}

bool isRecordLike(Lines lines)
{
    const Line& first = lines.front();
    if (lines.size() < 2)
        return first.count(CellKind::Value) == first.filled;
    if (contrastOf(lines) > 0)
        return false;
    if (first.count(CellKind::Word) == 1 && first.filled > 1 && startsLikeRecord(lines))
        return true;
    if (first.count(CellKind::Value) == 0 && first.count(CellKind::Year) != 1)
        return false;
    // Depths, doses and sizes in order are names, though they are numbers.
    std::vector<double> numbers;
    int alike = 0;
    for (size_t lane = 0; lane < first.cells.size(); ++lane) {
        if (first.kinds[lane] == CellKind::Blank)
            continue;
        const std::string pattern = patternOf(first.cells[lane]);
        alike += std::ranges::any_of(lines.subspan(1),
                                     [&](const Line& line) { return patternOf(line.cells[lane]) == pattern; });
        if (pattern == "9" || pattern == "9.9")
            numbers.push_back(toQString(first.cells[lane]).toDouble());
    }
    const bool isScale = numbers.size() >= leastStepsOfScale && std::ssize(numbers) + 1 >= first.filled &&
                         first.kinds[0] != CellKind::Value && std::ranges::none_of(first.cells[0], isDigit) &&
                         (std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() ||
                          std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end());
    return alike >= first.filled * alikeShareOfRecord && !isScale;
}

QString unitIn(std::string_view cell)
{
    QString unit = toQString(cell).simplified();
    // What stands before a unit in brackets names a method.
    if (const qsizetype open = unit.lastIndexOf(unit.endsWith(']') ? '[' : '(');
        (unit.endsWith(')') || unit.endsWith(']')) &&
        (open == 0 || (open > 0 && unit[open - 1] == ' ' && unit.count(' ') > 1)))
        unit = unit.mid(open + 1).chopped(1).trimmed();
    const std::string pattern = patternOf(trimmed(cell));
    const bool isColumnFormat = pattern == "9a" && QString("sdn").contains(unit.back());
    static const WordList markers("no unit");
    const bool isMarker = kindOf(cell) == CellKind::Placeholder || isColumnFormat || markers.contains(unit);
    return isMarker ? QString() : unit;
}

int64_t laneOfUnit(const SheetView& sheet, const Layout& layout, int64_t lane)
{
    for (const Area& merge : sheet.grid.merges)
        if (const CellPosition first{merge.firstRow, static_cast<int>(merge.firstColumn)};
            layout.lineOf(first) == layout.unitLine && merge.contains(layout.cellAt(layout.unitLine, lane)))
            return layout.laneOf(first);
    return lane;
}

void growHeader(const SheetView& sheet, Lines lines, size_t header, Layout& layout)
{
    size_t next = header + 1;
    for (; next < lines.size() && layout.headerLines < mostHeaderLines; ++next) {
        // Comments may come before the units.
        const auto past =
            std::ranges::find_if_not(lines.subspan(next), isMarkedAsComment) - lines.subspan(next).begin();
        if (const size_t after = next + past;
            past > 0 && after + 1 < lines.size() && layout.unitLine == Layout::noLine && lines[after].isUnits()) {
            layout.unitLine = lines[after].index;
            next = after + 1;
            break;
        }
        const Line& line = lines[next];
        const bool isMerged = isMergedWithPrevious(sheet, layout, line.index);
        const bool isUnits = line.isUnits() && !line.isAfterGap && layout.unitLine == Layout::noLine &&
                             !startsLikeRecord(lines.subspan(next)) &&
                             (contrastOf(lines.subspan(next)) > 0 || line.cells[lines[header].firstFilled].empty());
        Layout taller = layout;
        taller.headerLines = static_cast<int>(line.index - layout.firstLine + 1);
        // Where only the units tell two columns apart, they are part of the names.
        const Lines below = lines.subspan(next + 1, std::min<size_t>(lines.size() - next - 1, sampledBodyLines));
        const bool namesLanes = isUnits && layout.headerLines > 1 &&
                                unclearLanes(sheet, taller, below) < unclearLanes(sheet, layout, below);
        if (isMerged || namesLanes ||
            (!isUnits && layout.unitLine == Layout::noLine && continuesHeader(lines.subspan(next), lines[header])))
            layout = taller;
        else if (isUnits)
            layout.unitLine = line.index;
        else
            break;
    }
    const Lines body = lines.subspan(next, std::min<size_t>(lines.size() - next, sampledBodyLines));
    for (; header > 0 && layout.headerLines < mostHeaderLines; --header) {
        const Line& above = lines[header - 1];
        Layout taller = layout;
        taller.firstLine = above.index;
        taller.headerLines += static_cast<int>(layout.firstLine - above.index);
        const bool couldNameGroups = !lines[header].isAfterGap && above.count(CellKind::Value) == 0 &&
                                     !above.isLabelled() && (above.filled > 1 || above.firstFilled > 0);
        if (!isMergedWithPrevious(sheet, layout, layout.firstLine) &&
            !(couldNameGroups && unclearLanes(sheet, taller, body) < unclearLanes(sheet, layout, body)))
            break;
        layout = taller;
    }
}

} // namespace cupel
