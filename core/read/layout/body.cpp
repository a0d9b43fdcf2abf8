#include "core/read/layout/body.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <set>

namespace cupel {
namespace {

bool matches(const QRegularExpression& pattern, const std::string& cell)
{
    return pattern.match(toQString(cell).toLower()).hasMatch();
}

int sharedNames(const Line& a, const Line& b)
{
    const std::set<std::string_view> names(a.cells.begin(), a.cells.end());
    return static_cast<int>(
        std::ranges::count_if(b.cells, [&](const std::string& cell) { return !cell.empty() && names.contains(cell); }));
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
    // A record whose results are all words starts with a name or a code like those before it.
    const std::string pattern = patternOf(line.label());
    return pattern.find('9') == std::string::npos || pattern != patternOf(above.back().cells[line.firstFilled]);
}

bool isTotal(const Line& line, Lines above)
{
    static const QRegularExpression label(
        R"(^(?:(?:grand |sub-?|overall )?totals?\b.{0,24}|sum|summe|gesamt|averages?|avg\.?|mean|)"
        R"(median|min(?:imum)?|max(?:imum)?|std\.? ?dev\.?|count):?$)");
    if (line.count(CellKind::Word) > 1 || !matches(label, line.label()))
        return false;
    // In a list of analytes or statistics, "Total nitrogen" and "Mean" are records like any other.
    const QString name = toQString(line.label()).toLower().remove(':');
    const bool isPlainTotal = name == "total" || name == "totals" || name.startsWith("grand") || name.startsWith("sub");
    const auto isCoded = [&](const Line& other) {
        const std::string& cell = other.cells[line.firstFilled];
        return cell.empty() || std::ranges::any_of(cell, isDigit) || matches(label, cell);
    };
    const auto isSame = [&](const Line& other) { return other.cells[line.firstFilled] == line.label(); };
    return std::ranges::all_of(above, isCoded) || (isPlainTotal && std::ranges::none_of(above, isSame));
}

/// Prose where the records have something shorter, with next to nothing beside it.
bool isNote(const Line& line, Lines above)
{
    const auto spaces = [](const std::string& cell) { return std::ranges::count(cell, ' '); };
    const int widest = std::ranges::max(above, {}, &Line::filled).filled;
    if (line.label().starts_with("```"))
        return true;
    if (widest < 2 || line.kinds[line.firstFilled] != CellKind::Word)
        return false;
    if (line.isLabelled() && line.filled <= 2)
        return !above.front().isLabelled();
    if (line.filled > 1 || line.firstFilled > above.front().firstFilled)
        return false;
    const auto isLikeRecord = [&](const Line& other) {
        return other.filled > 1 &&
               spaces(other.cells[line.firstFilled]) + 1 >= std::max<int64_t>(2, spaces(line.label()));
    };
    return spaces(line.label()) > 0 && std::ranges::none_of(above, isLikeRecord);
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

bool isDate(const std::string& cell)
{
    const std::string pattern = patternOf(cell);
    return pattern.starts_with("9-9-9") || pattern.starts_with("9/9/9") || pattern == "9.9.9" || pattern == "9-a-9";
}

} // namespace

size_t findNextTable(const Line& header, Lines body)
{
    for (size_t i = 1; i < body.size(); ++i) {
        size_t start = i;
        while (start > 1 && i - start < 5 && body[start - 1].filled == 1 &&
               body[start - 1].count(CellKind::Word) == 1 &&
               std::ranges::any_of(body.subspan(start - 1, 1), &Line::isAfterGap))
            --start;
        if (startsAnotherTable(header, body.first(start), body.subspan(i), body[start].isAfterGap))
            return start;
    }
    return body.size();
}

void leaveOutInterruptions(const Line& header, Lines body, Layout& layout)
{
    static const QRegularExpression marker(R"(^(?:comments?|notes?|remarks?):?$)");
    static const QRegularExpression subtotal(R"(^sub-? ?total\b)");
    static const QRegularExpression rule(R"(^[-=_:+ ]{3,}$)");
    bool isUnderHeader = true;
    for (const Line& line : body) {
        const bool isRemark =
            header.filled > 1 && line.filled == 1 && (line.label() == "#" || line.label().starts_with("# "));
        const auto isRule = [](const std::string& cell) { return cell.empty() || matches(rule, cell); };
        isUnderHeader = isUnderHeader && (isRemark || std::ranges::all_of(line.cells, isRule) ||
                                          (line.firstFilled == 0 && matches(marker, line.label())));
        if (isUnderHeader || isRemark || (header.filled > 1 && line.cells == header.cells) ||
            (lowerAscii(line.label()[0]) == 's' && line.count(CellKind::Word) == 1 && matches(subtotal, line.label())))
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
        if (!std::ranges::all_of(tail.subspan(start), isFooter) && !isScatteredProse(tail.subspan(start), above))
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
    return numberLines > 0 && (dateLines > 0 || (wordLines > 0 && hasCodesOnTop));
}

} // namespace cupel
