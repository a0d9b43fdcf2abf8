#include "core/read/layout/body.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/shape/header_values.h"

#include <QRegularExpression>

#include <set>

namespace cupel {
namespace {

bool matches(const QRegularExpression& pattern, const std::string& cell)
{
    return pattern.match(toQString(cell).toLower()).hasMatch();
}

QString wholeTextOf(const Line& line)
{
    QStringList cells;
    std::ranges::transform(line.cells, std::back_inserter(cells), toQString);
    return cells.join(' ').simplified();
}

/// Whatever their units.
int sharedNames(const Line& a, const Line& b)
{
    const auto bare = [](std::string_view cell) { return cell.substr(0, cell.find(" (")); };
    std::set<std::string_view> names;
    std::ranges::transform(a.cells, std::inserter(names, names.end()), bare);
    return static_cast<int>(std::ranges::count_if(
        b.cells, [&](const std::string& cell) { return !cell.empty() && names.contains(bare(cell)); }));
}

bool startsAnotherTable(const Line& header, Lines above, Lines rest, bool isSetApart)
{
    const Line& line = rest.front();
    if (rest.size() < 2 || line.filled < 2 || !line.isNames() || line.isLabelled() || line.cells == header.cells ||
        startsLikeRecord(rest))
        return false;
    if (sharedNames(header, line) * 3 >= line.filled * 2)
        return true;
    if (!isSetApart || line.distinct * 4 < line.filled * 3 || contrastOf(rest) == 0 || rest[1].isAfterGap)
        return false;
    // One word among the same columns as before is a record with no result, after a blank row.
    const auto isBlank = [](const std::string& cell) { return cell.empty(); };
    if (line.isAfterGap && contrastOf(rest) == 1 && line.filled > 2 &&
        std::ranges::equal(line.cells, header.cells, {}, isBlank, isBlank))
        return false;
    // A record whose results are all words starts with a name or a code like those before it.
    const std::string pattern = patternOf(line.label());
    return pattern.find('9') == std::string::npos || pattern != patternOf(above.back().cells[line.firstFilled]);
}

/// Whether the line has two dates, months or years at least, and no other figures.
bool hasDatesOnTop(const Line& line)
{
    int dates = 0;
    for (size_t lane = 1; lane < line.cells.size(); ++lane) {
        const bool isDated =
            !line.cells[lane].empty() && kindOfHeader(toQString(line.cells[lane])) <= HeaderValue::Year;
        if (!isDated && line.kinds[lane] == CellKind::Value)
            return false;
        dates += isDated ? 1 : 0;
    }
    return dates > 1;
}

/// Units in the lanes of values, with a record under them.
bool givesUnits(Lines above, const Line& line, const Line& next)
{
    if (line.count(CellKind::Value) > 0 || !line.isUnits())
        return false;
    static const WordList marks("unit row marks");
    // Among names, a line with a name of its own is a record: "Currency" in a table that is on its side.
    const bool hasOwnName = !line.cells[0].empty() && !looksLikeUnit(line.cells[0]) &&
                            !marks.contains(std::string_view(line.cells[0])) &&
                            std::ranges::none_of(above.back().cells[0], isDigit);
    if (hasOwnName)
        return false;
    static const WordList none("no unit");
    int overValues = 0;
    for (size_t lane = 0; lane < line.cells.size(); ++lane)
        overValues += line.kinds[lane] == CellKind::Word && !none.contains(std::string_view(line.cells[lane])) &&
                              holdsValues(above, lane)
                          ? 1
                          : 0;
    return overValues > 0 && (line.cells[0].empty() || overValues > 1) && next.count(CellKind::Value) > 0;
}

bool isTotal(const Line& line, Lines above)
{
    static const QRegularExpression statistic = WordList("statistics").pattern("^%1:?$");
    const auto isSame = [&](const Line& other) { return other.cells[line.firstFilled] == line.label(); };
    if (isPlainTotal(line))
        return line.count(CellKind::Word) <= 2 && std::ranges::none_of(above, isSame);
    // In a list of analytes or statistics, "Total N" and "Mean" are records like any other. Under codes they are not.
    const auto stemOf = [&](const Line& other) {
        return toQString(other.cells[line.firstFilled]).remove(QRegularExpression("[0-9]"));
    };
    const auto isCoded = [&](const Line& other) { return std::ranges::any_of(other.cells[line.firstFilled], isDigit); };
    return line.count(CellKind::Word) == 1 && matches(statistic, line.label()) && std::ranges::all_of(above, isCoded) &&
           stemOf(above.front()) == stemOf(above.back());
}

bool startsWithCode(const Line& line)
{
    return std::ranges::any_of(line.cells[0], isDigit);
}

/// Words beside an empty cell that has a colour: after an equals sign, or a few lines after a gap.
bool isLegend(const Line& line, Lines above)
{
    const Lines near = above.last(std::min<size_t>(3, above.size() - 1));
    return line.filled == 1 && line.firstFilled > above.front().firstFilled &&
           line.kinds[line.firstFilled] == CellKind::Word &&
           (line.label().starts_with("= ") || line.isAfterGap ||
            std::ranges::any_of(near, [](const Line& other) { return other.isAfterGap && other.filled == 1; }));
}

/// Prose where the records have something shorter, with next to nothing beside it.
bool isNote(const Line& line, Lines above)
{
    const auto spaces = [](const std::string& cell) { return std::ranges::count(cell, ' '); };
    const int widest = std::ranges::max(above, {}, &Line::filled).filled;
    static const QRegularExpression footnote(R"(^(?:\(\w\)|\[\w\]|\d\)|[*†‡¹²³]+) ?\p{L}|^\d\d?\.? \p{L}.*\.$)");
    if ((line.filled == 1 && widest > 1 && matches(footnote, line.label()) &&
         !matches(footnote, above.front().label())) ||
        line.label().starts_with("```") ||
        (line.filled == 1 && widest > 1 && line.isAfterGap && line.label().ends_with(':')) || isLegend(line, above) ||
        (isMarkedAsComment(line) && startsWithCode(above.back())))
        return true;
    if (widest < 2 || line.kinds[line.firstFilled] != CellKind::Word)
        return false;
    if (line.isLabelled() && line.filled <= 2)
        return !above.front().isLabelled() && (line.filled < widest || line.isAfterGap);
    if (line.filled > 1 || line.firstFilled > above.front().firstFilled)
        return false;
    const auto isLikeRecord = [&](const Line& other) {
        return other.filled > 1 &&
               spaces(other.cells[line.firstFilled]) + 1 >= std::max<int64_t>(2, spaces(line.label()));
    };
    return spaces(line.label()) > (line.isAfterGap ? 0 : 1) && std::ranges::none_of(above, isLikeRecord);
}

/// Words strewn over several lines, some of them clear of the column in which every record starts.
bool isScatteredProse(Lines lines, Lines above)
{
    const int widest = std::ranges::max(above, {}, &Line::filled).filled;
    const size_t start = above.front().firstFilled;
    const auto isWords = [&](const Line& line) {
        return line.filled * 3 <= widest && line.count(CellKind::Word) == line.filled &&
               std::ranges::none_of(line.label(), isDigit);
    };
    const auto isIndented = [&](const Line& line) { return line.firstFilled > start; };
    return lines.size() > 1 && std::ranges::all_of(lines, isWords) && std::ranges::any_of(lines, isIndented) &&
           std::ranges::none_of(above, isIndented) && above.back().count(CellKind::Value) > 0;
}

/// Limits, a statistic, a standard or a balance, with figures in the lanes of the records.
bool standsForNoRecord(const Line& line, Lines body, bool hasCodes)
{
    constexpr int64_t mostStatistics = 8;
    static const QRegularExpression limits = WordList("limit rows").pattern("^%1:?$");
    static const QRegularExpression statistic = WordList("statistics among names").pattern("^%1:?$");
    static const QRegularExpression ofPage = WordList("sums of pages").pattern("^%1:?$");
    const auto isLone = [](const Line& other) { return other.filled == 1; };
    const bool isAtEnd = &line == &body.front() || std::ranges::all_of(body.subspan(&line - body.data() + 1), isLone);
    const bool isNearEnd = line.index + mostStatistics > body.back().index;
    return (isNearEnd && matches(statistic, line.cells[0])) || ((isAtEnd || hasCodes) && isLineOfLimits(line)) ||
           (hasCodes && !startsWithCode(line) && matches(limits, line.cells[0])) ||
           (line.count(CellKind::Word) == 1 &&
            matches(ofPage, line.cells[std::ranges::find(line.kinds, CellKind::Word) - line.kinds.begin()])) ||
           (isAtEnd && isStandardOrBalance(line));
}

bool isDate(const std::string& cell)
{
    const std::string pattern = patternOf(cell);
    return pattern.starts_with("9-9-9") || pattern.starts_with("9/9/9") || (pattern == "9.9.9" && cell.size() >= 8) ||
           pattern == "9-a-9";
}

} // namespace

bool isMarkedAsComment(const Line& line)
{
    static const QRegularExpression marker = WordList("comment marks").pattern("^%1:?$");
    const auto isMarker = [](const std::string& cell) {
        return !cell.empty() && cell.size() < 10 && matches(marker, cell);
    };
    if (line.count(CellKind::Value) > 0)
        return false;
    if (line.filled == 1 && line.cells.size() > 1 && (line.label() == "#" || line.label().starts_with("# ")))
        return true;
    // The mark may follow its remark, in a line that has nothing else.
    const bool isRemarkFirst =
        line.filled <= 2 && line.cells.size() > 4 && (line.filled == 1 || line.label().find(' ') != std::string::npos);
    return isMarker(line.cells[0]) || (isRemarkFirst && std::ranges::any_of(line.cells, isMarker));
}

bool numbersColumns(const Line& line)
{
    static const QRegularExpression brackets(R"([()\[\]])");
    const size_t first = line.cells[0].empty() || (line.cells[0].size() == 1 && isLetter(line.cells[0][0])) ? 1 : 0;
    for (size_t lane = first; lane < line.cells.size(); ++lane)
        if (toQString(line.cells[lane]).remove(brackets) != QString::number(lane - first + 1))
            return false;
    return line.cells.size() - first > 2;
}

bool isMarkOfPage(const Line& line)
{
    static const QRegularExpression mark = WordList("marks of pages").pattern("^%1$");
    // The columns of a printed report cut it up.
    if (line.filled > 1 && line.filled <= 4 && line.count(CellKind::Value) == 0 && wholeTextOf(line).contains(mark))
        return true;
    return line.filled <= 2 && line.filled < std::ssize(line.cells) &&
           std::ranges::all_of(line.cells, [](const std::string& cell) { return cell.empty() || matches(mark, cell); });
}

bool statesUnit(const Line& line)
{
    static const QRegularExpression statement =
        WordList("statements of a unit").pattern(R"(^[-#*( ]*%1(?<= in| en|:) \S)");
    return line.filled == 1 && matches(statement, line.label());
}

bool endsWithPageNumber(const Line& line)
{
    static const QRegularExpression number = WordList("page numbers").pattern(" %1$");
    return wholeTextOf(line).contains(number);
}

bool isTotalLabel(std::string_view text)
{
    static const QRegularExpression total = WordList("totals").pattern("^%1:?$");
    return text.size() < 16 && std::ranges::none_of(text, isDigit) && toQString(text).contains(total);
}

bool isPlainTotal(const Line& line)
{
    return isTotalLabel(line.label());
}

bool isStatistic(const Line& line)
{
    static const std::array labels{WordList("statistics").pattern("^%1:?$"),
                                   WordList("statistics among names").pattern("^%1:?$")};
    // "Total N" and "N" may as well be analytes.
    return line.count(CellKind::Word) == 1 && line.label().size() > 1 &&
           !toQString(line.label()).contains("total", Qt::CaseInsensitive) &&
           std::ranges::any_of(labels, [&](const QRegularExpression& label) { return matches(label, line.label()); });
}

bool isStandardOrBalance(const Line& line)
{
    static const QRegularExpression standard = WordList("standards").pattern("^%1:?$");
    static const QRegularExpression carried = WordList("carried sums").pattern("^%1:?$");
    return (line.count(CellKind::Word) == 1 && matches(standard, line.cells[0])) ||
           std::ranges::any_of(line.cells, [](const std::string& cell) { return matches(carried, cell); });
}

bool isLineOfLimits(const Line& line)
{
    static const QRegularExpression label = WordList("detection limits").pattern("^%1:?$");
    return line.count(CellKind::Word) == 1 && line.count(CellKind::Value) > 0 && matches(label, line.label());
}

size_t findNextTable(const Line& header, const Line* units, Lines body)
{
    const bool isDated = hasDatesOnTop(header);
    for (size_t i = 1; i < body.size(); ++i) {
        size_t start = i;
        while (start > 1 && i - start < 5 && body[start - 1].filled == 1 &&
               body[start - 1].count(CellKind::Word) == 1 &&
               std::ranges::any_of(body.subspan(start - 1, 1), &Line::isAfterGap))
            --start;
        const bool hasOtherUnits = body[i].cells == header.cells && i + 2 < body.size() && body[i + 1].isUnits() &&
                                   (!units || body[i + 1].cells != units->cells);
        const bool hasOtherDates = isDated && body[i].cells[0] == header.cells[0] && body[i].cells != header.cells &&
                                   i + 1 < body.size() && hasDatesOnTop(body[i]) && !hasDatesOnTop(body[i + 1]);
        if (hasOtherUnits || hasOtherDates ||
            (startsAnotherTable(header, body.first(start), body.subspan(i), body[start].isAfterGap) &&
             !givesUnits(body.first(i), body[i], body[i + 1])))
            return start;
    }
    return body.size();
}

void findUnitsAmong(const Line* units, Lines body, Layout& layout)
{
    std::vector<int64_t> found;
    // Each block may have other units than the first.
    bool differ = layout.shape.hasBlocks;
    for (size_t i = 1; i + 1 < body.size(); ++i) {
        if (!givesUnits(body.first(i), body[i], body[i + 1]))
            continue;
        found.push_back(body[i].index);
        differ |= !units || body[i].cells != units->cells;
        layout.setLeftOut(body[i].index, true);
    }
    layout.shape.unitLines = differ ? found : std::vector<int64_t>();
}

void leaveOutInterruptions(const Line& header, const Line* units, Lines body, Layout& layout)
{
    static const QRegularExpression rule(R"(^[-=_:+ ]{3,}$)");
    static const WordList sampling("ways of sampling");

    const bool hasCodes = std::ranges::count_if(body, startsWithCode) * 2 > std::ssize(body);
    bool isUnderHeader = true;
    for (const Line& line : body) {
        const bool isRemark =
            header.filled > 1 && line.filled == 1 && (line.label() == "#" || line.label().starts_with("# "));
        // A record whose first cell is "Total", as a fraction can be, fills the columns that the others fill.
        const bool isSubtotal = line.count(CellKind::Word) == 1 && isPlainTotal(line) &&
                                (equalsIgnoringCase(line.label().substr(0, 3), "sub") ||
                                 line.count(CellKind::Word) < body.front().count(CellKind::Word));
        const auto isRule = [&](const std::string& cell) {
            return cell.empty() || matches(rule, cell) || (units && sampling.contains(std::string_view(cell)));
        };
        const bool isOverName =
            &line != &body.back() && (&line + 1)->kinds[0] == CellKind::Word && (&line + 1)->cells[0].size() > 1;
        isUnderHeader =
            isUnderHeader &&
            (isRemark || std::ranges::all_of(line.cells, isRule) || (line.filled <= 2 && isMarkedAsComment(line)) ||
             (header.filled > 1 && statesUnit(line)) || (isOverName && numbersColumns(line)));
        // Among codes, words with nothing beside them are a title or a heading, and not a sample with no results.
        const bool isLoneText =
            hasCodes && header.filled > 1 && line.filled == 1 && line.firstFilled == 0 &&
            line.kinds[0] == CellKind::Word &&
            ((header.filled > 2 && !startsWithCode(line)) || std::ranges::count(line.label(), ' ') > 2);
        const bool mayBeTitle =
            header.filled > line.filled &&
            (line.filled == 1 || (line.filled == 2 && line.count(CellKind::Word) == 2 && !startsWithCode(line)));
        const bool isOverHeader =
            &line != &body.back() && (&line + 1)->cells == header.cells && (mayBeTitle || endsWithPageNumber(line));
        if (isUnderHeader || isRemark || isMarkOfPage(line) || isLoneText || isOverHeader ||
            (units && line.cells == units->cells) || (hasCodes && isMarkedAsComment(line)) ||
            standsForNoRecord(line, body, hasCodes) || (header.filled > 1 && line.cells == header.cells) || isSubtotal)
            layout.setLeftOut(line.index, true);
    }
}

void leaveOutFooter(Lines tail, Layout& layout)
{
    constexpr size_t mostFooterLines = 20;
    // A footer runs to the end, and is judged against the records above its first line.
    for (size_t start = std::max(mostFooterLines + 1, tail.size()) - mostFooterLines; start < tail.size(); ++start) {
        const Lines above = tail.first(start);
        const auto isFooter = [&](const Line& line) { return isTotal(line, above) || isNote(line, above); };
        // What follows a statistic under coded records, and has no code, is another.
        const auto isUncoded = [](const Line& line) {
            return line.count(CellKind::Word) == 1 && std::ranges::none_of(line.label(), isDigit);
        };
        const bool areStatistics = isStatistic(tail[start]) && isTotal(tail[start], above) &&
                                   std::ranges::all_of(tail.subspan(start), [&](const Line& line) {
                                       return isFooter(line) || isUncoded(line);
                                   });
        if (!areStatistics && !std::ranges::all_of(tail.subspan(start), isFooter) &&
            !isScatteredProse(tail.subspan(start), above))
            continue;
        for (const Line& line : tail.subspan(start))
            layout.setLeftOut(line.index, true);
        return;
    }
}

bool looksTransposed(Lines lines)
{
    const size_t first = lines.front().firstFilled;
    if (lines.size() < 3 || lines.front().filled < 3)
        return false;
    int dateLines = 0;
    int numberLines = 0;
    int wordLines = 0;
    std::set<std::string_view> names;
    for (const Line& line : lines.subspan(1)) {
        if (line.kinds[first] != CellKind::Word || !names.insert(line.cells[first]).second)
            return false;
        const int others = line.filled - 1 - line.count(CellKind::Placeholder);
        const int64_t dates = std::ranges::count_if(line.cells, isDate);
        const int words = line.count(CellKind::Word) - 1;
        if (others < 2)
            continue;
        if (dates > 0 && dates < others)
            return false;
        dateLines += dates > 0 ? 1 : 0;
        wordLines += words == others && line.distinct > 2 && !line.isUnits() ? 1 : 0;
        numberLines += dates == 0 && words == 0 ? 1 : 0;
    }
    const auto isCode = [](std::string_view cell) { return std::ranges::any_of(cell, isDigit); };
    const bool hasCodesOnTop = std::ranges::count_if(lines.front().cells, isCode) == lines.front().filled - 1 &&
                               lines.front().filled > 3 && std::ranges::count_if(names, isCode) * 2 < std::ssize(names);
    return numberLines > 0 && numberLines >= dateLines && (dateLines > 0 || (wordLines > 0 && hasCodesOnTop));
}

} // namespace cupel
