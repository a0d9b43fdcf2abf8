#include "core/read/fixed/breaks.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/read/fixed/fixed_width.h"

#include <QRegularExpression>

#include <algorithm>
#include <span>

namespace cupel {
namespace {

/// One element per character, so that an index is a position.
using PrintedLine = std::u32string;
using PrintedLines = std::vector<PrintedLine>;

/// Positions from 0; the end is one past the last.
struct Span {
    size_t start = 0;
    size_t end = 0;
};

bool hasInk(const PrintedLine& line, size_t position)
{
    return position < line.size() && line[position] != ' ' && line[position] != 0xa0;
}

QString textIn(const PrintedLine& line, Span span)
{
    const size_t start = std::min(span.start, line.size());
    return QString::fromStdU32String(line.substr(start, span.end - start)).trimmed();
}

bool holdsValue(const PrintedLine& line, Span span)
{
    return isValue(kindOf(textIn(line, span).toStdString()));
}

/// The runs of positions at which some line has a character.
std::vector<Span> inkedSpans(std::span<const PrintedLine> lines)
{
    std::vector<bool> isInked;
    for (const PrintedLine& line : lines) {
        isInked.resize(std::max(isInked.size(), line.size()));
        for (size_t position = 0; position < line.size(); ++position)
            if (hasInk(line, position))
                isInked[position] = true;
    }
    std::vector<Span> spans;
    for (size_t position = 0; position < isInked.size(); ++position) {
        if (isInked[position] && (spans.empty() || spans.back().end < position))
            spans.push_back({position, position});
        if (isInked[position])
            ++spans.back().end;
    }
    return spans;
}

/// One space that all lines share may be inside a value, as in "Sample ID" or a date and its time.
bool isBreak(std::span<const PrintedLine> lines, Span left, Span right)
{
    if (right.start - left.end > 1)
        return true;
    const auto hasBoth = [&](const PrintedLine& line) {
        return !textIn(line, left).isEmpty() && !textIn(line, right).isEmpty();
    };
    const auto showsBreak = [&](const PrintedLine& line) {
        const bool isWide = !hasInk(line, left.end - 1) || !hasInk(line, right.start);
        return hasBoth(line) && (isWide || (&line != &lines.front() && holdsValue(line, right)));
    };
    return hasBoth(lines.front()) && std::ranges::any_of(lines, showsBreak);
}

std::vector<Span> columnsOf(std::span<const PrintedLine> lines)
{
    std::vector<Span> columns;
    for (const Span span : inkedSpans(lines)) {
        if (columns.empty() || isBreak(lines, columns.back(), span))
            columns.push_back(span);
        else
            columns.back().end = span.end;
    }
    return columns;
}

/// Prose, or a line with less than half the cells of the table's.
bool isTitle(const PrintedLine& line, size_t columnCount)
{
    static const QRegularExpression gap("  +");
    const size_t parts = textIn(line, {0, line.size()}).count(gap) + 1;
    return parts == 1 || parts * 2 <= columnCount;
}

/// The lines that make the table: without blank lines, rulers, and the titles and footers that would hide a break.
PrintedLines tableOf(const QStringList& text)
{
    PrintedLines lines;
    for (const QString& line : text)
        if (const std::string utf8 = line.toStdString(); !isBlank(utf8) && !isRuler(utf8) && !isTitleOfPage(line))
            lines.push_back(line.toStdU32String());
    const std::span<const PrintedLine> middle =
        std::span(lines).subspan(lines.size() / 3, lines.size() - lines.size() / 3 * 2);
    const size_t columnCount = middle.empty() ? 0 : columnsOf(middle).size();
    const auto isTitleLine = [&](const PrintedLine& line) { return isTitle(line, columnCount); };
    if (std::ranges::count_if(middle, isTitleLine) * 2 > std::ssize(middle))
        return lines;
    while (!lines.empty() && isTitleLine(lines.back()))
        lines.pop_back();
    lines.erase(lines.begin(), std::ranges::find_if_not(lines, isTitleLine));
    return lines;
}

/// The columns that a ruler under the first line draws, if it draws several and the table keeps to them.
std::vector<Span> ruledColumns(const QStringList& text, const PrintedLines& table)
{
    for (qsizetype i = 1; i < text.size() && !table.empty(); ++i) {
        if (text[i - 1].toStdU32String() != table.front())
            continue;
        const PrintedLines ruler{text[i].toStdU32String()};
        const std::vector<Span> columns = isRuler(text[i].toStdString()) ? inkedSpans(ruler) : std::vector<Span>();
        const auto isInColumn = [&](Span ink) {
            return std::ranges::any_of(columns,
                                       [&](Span column) { return column.start <= ink.start && ink.end <= column.end; });
        };
        return columns.size() > 1 && std::ranges::all_of(inkedSpans(table), isInColumn) ? columns : std::vector<Span>();
    }
    return {};
}

/// Its values end together and do not start together, so a longer one will grow to the left.
bool isRightAligned(std::span<const PrintedLine> rows, Span column)
{
    const auto reaches = [&](size_t position) {
        return std::ranges::all_of(
            rows, [&](const PrintedLine& row) { return hasInk(row, position) || textIn(row, column).isEmpty(); });
    };
    return reaches(column.end - 1) && !reaches(column.start);
}

} // namespace

bool isTitleOfPage(const QString& line)
{
    static const QRegularExpression number = WordList("page numbers").pattern(R"(  (?=\p{L})%1\s*$)");
    return line.contains(number);
}

bool isRuler(std::string_view line)
{
    return line.find_first_not_of("-=_+| ") == std::string_view::npos &&
           (line.find("---") != std::string_view::npos || line.find("===") != std::string_view::npos ||
            line.find("___") != std::string_view::npos || line.find("-- --") != std::string_view::npos);
}

std::vector<FixedField> proposeFields(const QStringList& lines)
{
    const PrintedLines table = tableOf(lines);
    const std::vector<Span> ruled = ruledColumns(lines, table);
    const std::vector<Span> columns = ruled.empty() ? columnsOf(table) : ruled;
    std::vector<FixedField> fields;
    size_t start = 0;
    for (size_t i = 0; i < columns.size(); ++i) {
        size_t end = columns[i].end;
        if (i + 1 < columns.size())
            end = isRightAligned(table, columns[i + 1]) ? end + 1 : columns[i + 1].start;
        fields.push_back({static_cast<int>(start) + 1, static_cast<int>(end - start)});
        start = end;
    }
    return fields;
}

bool isPlainlyAligned(const QStringList& lines)
{
    const PrintedLines table = tableOf(lines);
    const auto filledLines =
        std::ranges::count_if(lines, [](const QString& line) { return !line.trimmed().isEmpty(); });
    if (table.size() < 3 || std::ssize(table) * 2 < filledLines)
        return false;
    const auto holds = [](std::u32string_view marks) {
        return [marks](const PrintedLine& line) { return line.find_first_of(marks) != PrintedLine::npos; };
    };
    const PrintedLine& header = table.front();
    if (holds(U",;|\"")(header) || std::ranges::any_of(table, holds(U"\t")))
        return false;
    if (!ruledColumns(lines, table).empty())
        return true;
    const std::vector<Span> columns = columnsOf(table);
    const auto isOneNamedColumn = [&](Span column) {
        const auto hasText = [&](const PrintedLine& line) { return !textIn(line, column).isEmpty(); };
        const auto hasGap = [&](const PrintedLine& line) { return textIn(line, column).contains("  "); };
        return (hasText(header) || column.start == columns.front().start) && std::ranges::none_of(table, hasGap) &&
               std::any_of(table.begin() + 1, table.end(), hasText);
    };
    const auto isPadded = [](const PrintedLine& line) { return textIn(line, {0, line.size()}).contains("  "); };
    return columns.size() > 1 && std::ranges::count_if(table, isPadded) * 2 > std::ssize(table) &&
           std::ranges::all_of(columns, isOneNamedColumn);
}

} // namespace cupel
