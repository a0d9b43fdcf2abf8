#include "core/read/pdf/open_areas.h"
#include "core/base/word_list.h"
#include <QRegularExpression>
#include <algorithm>

namespace cupel::pdf {
namespace {

bool isSentence(const WordRun& run)
{
    return run.words.size() >= 5 &&
           std::ranges::count_if(run.words, [](const PrintedWord& word) { return word.text.front().isLower(); }) >= 2;
}

bool isCaption(const PrintedLine& line)
{
    static const QRegularExpression caption = WordList("starts of captions and notes").pattern("^%1");
    return line.runs.size() <= 2 && line.text().contains(caption) &&
           (line.runs.size() == 1 || !line.runs.back().isValue());
}

struct RunPlace {
    size_t line = 0;
    size_t run = 0;
};

/// The runs that follow one another down from `start` with one left margin, as far as the first that is short.
std::vector<RunPlace> paragraphFrom(const PrintedLines& lines, RunPlace start)
{
    std::vector<RunPlace> places{start};
    const QRectF first = lines[start.line].runs[start.run].box;
    for (size_t i = start.line + 1; i < lines.size(); ++i) {
        const WordRun& last = lines[places.back().line].runs[places.back().run];
        if (lines[i].box.top() - last.box.bottom() > 1.1 * lines[i].size || !isSentence(last) ||
            last.box.width() < 0.7 * first.width())
            break;
        const auto next = std::ranges::find_if(
            lines[i].runs, [&](const WordRun& run) { return run.across().overlap(last.across()) > 0; });
        if (next == lines[i].runs.end())
            continue;
        if (std::abs(next->box.left() - first.left()) > 3.5 * lines[i].size ||
            (next + 1 != lines[i].runs.end() && (next + 1)->box.left() < first.right()))
            break;
        places.push_back({i, static_cast<size_t>(next - lines[i].runs.begin())});
    }
    return places;
}

/// Long text in a cell has its row's other cells at its start, or rules that run on past it. Labels have their values.
bool isInTable(const PrintedLines& lines, const std::vector<RunPlace>& places, const Rulings& level)
{
    const PrintedLine& first = lines[places.front().line];
    const QRectF box = first.runs[places.front().run].box;
    const auto shared =
        std::ranges::count_if(places, [&](RunPlace place) { return lines[place.line].runs.size() > 1; });
    const auto withValues =
        std::ranges::count_if(places, [&](RunPlace place) { return lines[place.line].hasValues(); });
    const auto wrapped = std::ranges::count_if(
        places, [&](RunPlace place) { return lines[place.line].runs[place.run].text.front().isLower(); });
    const auto isWider = [&](const Ruling& rule) {
        return rule.along.overlap(acrossOf(box)) > 0.9 * box.width() && rule.along.length() > 1.15 * box.width() + 30;
    };
    if (withValues > 0 && wrapped * 2 < std::ssize(places))
        return true;
    return first.runs.size() > 1 &&
           ((shared * 2 <= std::ssize(places) + 1 &&
             std::ranges::none_of(first.runs,
                                  [&](const WordRun& run) {
                                      return run.box != box && isSentence(run) && run.box.width() > 0.8 * box.width();
                                  })) ||
            std::ranges::any_of(level.within({box.top() - first.size, box.top() + 2}), isWider));
}

/// How many runs of each line bridge a gap of the other.
int misfitsBetween(const PrintedLine& a, const PrintedLine& b)
{
    const auto bridges = [](const PrintedLine& one, const PrintedLine& other) {
        return std::ranges::count_if(one.runs, [&](const WordRun& run) {
            return std::ranges::count_if(
                       other.runs, [&](const WordRun& under) { return under.across().overlap(run.across()) > 1; }) > 1;
        });
    };
    return static_cast<int>(bridges(a, b) + bridges(b, a));
}

bool areAligned(const QRectF& a, const QRectF& b)
{
    return std::min({std::abs(a.left() - b.left()), std::abs(a.right() - b.right()),
                     std::abs(a.center().x() - b.center().x())}) < 2.5;
}

/// Whether each run lies in one column, and no two in the same.
bool fitsColumns(const PrintedLine& line, const std::vector<Stretch>& columns)
{
    ptrdiff_t last = -1;
    for (const WordRun& run : line.runs) {
        const auto isOver = [&](const Stretch& column) { return column.overlap(run.across()) > 0; };
        const ptrdiff_t column = std::ranges::find_if(columns, isOver) - columns.begin();
        if (std::ranges::count_if(columns, isOver) > 1 || (column == last && run.text.size() > 3))
            return false;
        if (column == std::ssize(columns) && (run.kind == WordRun::Kind::Number || line.runs.size() < 4))
            return false;
        last = column;
    }
    return true;
}

/// Scattered labels, as on a chart, and lists are no tables.
bool looksLikeTable(const PrintedTable& table, bool hasValues, bool hasRules)
{
    static const QRegularExpression enumerator(R"(^(?:\(?\w{1,2}[.)]|[-–*o†‡§¶#]|\d{1,2}|[a-z]|(?:\d+\.)+\d*)$)");
    const size_t columns = table.columns.size();
    const int records = table.rowCount - table.headerRows;
    std::vector<const PrintedCell*> above(columns);
    int pairs = 0;
    int aligned = 0;
    int enumerated = 0;
    int sentences = 0;
    for (const PrintedCell& cell : table.cells) {
        enumerated += cell.column == 0 && cell.text.contains(enumerator) ? 1 : 0;
        sentences += cell.text.count(' ') > 5 ? 1 : 0;
        if (cell.row < table.headerRows)
            continue;
        if (const PrintedCell* last = std::exchange(above[cell.column], &cell); last && cell.column > 0) {
            ++pairs;
            aligned += areAligned(last->box, cell.box) ||
                               (last->text.contains('.') && last->box.left() < cell.box.right() &&
                                cell.box.left() < last->box.right()) ||
                               cell.text.size() < 3
                           ? 1
                           : 0;
        }
    }
    const auto named =
        std::ranges::count_if(table.cells, [&](const PrintedCell& cell) { return cell.row < table.headerRows; });
    const bool isFilled = table.cells.size() * 5 >= table.rowCount * std::min<size_t>(columns, 10) * 2;
    const bool isList = columns == 2 && enumerated * 3 >= table.rowCount * 2;
    if (columns < 2 || records < 1 || !isFilled || isList || looksLikeChart(table) || aligned * 3 < pairs * 2)
        return false;
    if (!hasValues)
        return (hasRules || columns > 2) && records >= 2 &&
               (hasRules || int64_t{sentences} * 2 < std::ssize(table.cells));
    if (table.headerRows == 0)
        return records >= 3;
    return named * 2 >= static_cast<ptrdiff_t>(columns) &&
           (records > 1 || (named > 2 && sentences == 0) || (named == 2 && table.cells.size() == 4 && sentences == 0));
}

class AreaFinder {
public:
    AreaFinder(const PrintedLines& lines, const PageRules& rules, const FieldReader& fields)
        : m_lines(lines), m_rules(rules)
    {
        for (const PrintedLine& line : lines) {
            const std::vector<PrintedField> found = fields.fieldsOf(line);
            // A label alone, such as `Age:`, is a heading among the records.
            m_isField.push_back(found.size() > 1 || (found.size() == 1 && !found.front().value.isEmpty()));
        }
    }

    bool isRow(size_t i) const { return m_lines[i].runs.size() > 1 && !m_isField[i] && !isCaption(m_lines[i]); }

    /// One past the last line of the table that has `first` as a row.
    size_t endFrom(size_t first) const
    {
        size_t last = first;
        const PrintedLine* fullest = m_lines[first].hasValues() ? &m_lines[first] : nullptr;
        for (size_t i = first + 1; i < m_lines.size() && i - last < 12; ++i) {
            const PrintedLine& line = m_lines[i];
            const double gap = gapBetween(m_lines[i - 1], line);
            if (gap > 3.4 || isCaption(line) || (m_isField[i] && (fullest || i - first > 3)))
                break;
            if (!isRow(i)) {
                if (misfitsBetween(line, fullest ? *fullest : m_lines[last]) > 0 &&
                    line.runs.front().words.size() > (fullest ? 9 : 6) &&
                    line.box.left() < m_lines[last].runs.front().box.right())
                    break;
                continue;
            }
            if (fullest ? startsAnother(first, last, i, *fullest)
                        : !line.hasValues() && gap > 1.5 &&
                              misfitsBetween(line, m_lines[last]) + unalignedIn(line, m_lines[last]) > 0)
                break;
            last = i;
            if (line.hasValues() && (!fullest || line.runs.size() >= fullest->runs.size()))
                fullest = &line;
        }
        return withWrappedEnd(first, last);
    }

    /// Takes in the names that stand alone over the header, down to `floor`.
    size_t startFrom(size_t first, size_t end, size_t floor) const
    {
        Stretch across = acrossOf(m_lines[first].box);
        for (size_t i = first; i < end; ++i)
            across.take(acrossOf(m_lines[i].box));
        double stubEnd = across.to;
        for (size_t i = first; i < end; ++i)
            if (isRow(i))
                stubEnd = std::min(stubEnd, m_lines[i].runs.front().box.right());
        for (; first > floor; --first) {
            const PrintedLine& line = m_lines[first - 1];
            const bool isCentredTitle =
                std::abs(line.box.center().x() - across.middle()) < 0.03 * across.length() &&
                line.runs.front().words.size() > 1 &&
                !m_rules.level.cross({line.box.top() - line.size, line.box.top()}, line.box.center().x());
            const bool isWrappedStub = line.box.right() < m_lines[first].runs.back().box.left() &&
                                       misfitsBetween(line, m_lines[first]) == 0 &&
                                       goesOn(line.text(), m_lines[first].runs.front().text);
            if (m_isField[first - 1] || isCaption(line) || line.runs.size() > 1 ||
                gapBetween(line, m_lines[first]) > 1.1 || line.size > 1.15 * m_lines[first].size ||
                (line.box.left() < stubEnd && !isWrappedStub) || line.box.right() > across.to + 2 * line.size ||
                (isCentredTitle && misfitsBetween(line, m_lines[first]) > 0) ||
                m_rules.level.cover({line.middle(), m_lines[first].middle()}, across) > 0.9)
                break;
        }
        return first;
    }

private:
    static int unalignedIn(const PrintedLine& line, const PrintedLine& other)
    {
        return static_cast<int>(std::ranges::count_if(line.runs, [&](const WordRun& run) {
            return std::ranges::none_of(other.runs,
                                        [&](const WordRun& under) { return under.across().overlap(run.across()) > 0; });
        }));
    }

    bool startsAnother(size_t first, size_t last, size_t i, const PrintedLine& fullest) const
    {
        const PrintedLine& line = m_lines[i];
        const double gap = gapBetween(m_lines[i - 1], line);
        const double usual = last > first ? std::max(0.0, gapBetween(m_lines[last - 1], m_lines[last])) : 0.3;
        const bool isSetOff = gap > usual + 0.6 || gapBetween(m_lines[last], m_lines[last + 1]) > usual + 0.6;
        const int misfits = misfitsBetween(line, fullest);
        if (line.hasValues())
            return isSetOff && (int64_t{misfits} * 3 > std::ssize(line.runs) ||
                                (gap > 1.8 && int64_t{unalignedIn(line, fullest)} * 2 >= std::ssize(line.runs)));
        if (line.text() == m_lines[first].text() && !m_lines[first].hasValues())
            return true;
        const bool repeatsRecord =
            std::ranges::any_of(LineSpan(m_lines).subspan(first, last + 1 - first), [&](const PrintedLine& record) {
                return record.hasValues() && std::ranges::any_of(record.runs, [&](const WordRun& run) {
                           return std::ranges::any_of(line.runs, [&](const WordRun& own) {
                               return own.text == run.text && areAligned(own.box, run.box);
                           });
                       });
            });
        const bool hasDigits = std::ranges::count_if(line.runs, [](const WordRun& run) {
                                   return run.text.front().isDigit() && run.kind != WordRun::Kind::Year;
                               }) > 0;
        return isSetOff && (misfits > 0 || (!repeatsRecord && !hasDigits));
    }

    /// The last record's text may run on under it.
    size_t withWrappedEnd(size_t first, size_t last) const
    {
        size_t end = last + 1;
        const double usual = last > first ? gapBetween(m_lines[last - 1], m_lines[last]) : 0;
        for (; end < m_lines.size() && !isRow(end) && !m_isField[end] && !isCaption(m_lines[end]); ++end) {
            const PrintedLine& line = m_lines[end];
            const double gap = gapBetween(m_lines[end - 1], line);
            const bool isInStub = line.box.left() < m_lines[last].runs.front().box.right();
            const auto above = std::ranges::find_if(m_lines[end - 1].runs, [&](const WordRun& run) {
                return run.across().overlap(acrossOf(line.box)) > 0;
            });
            if (gap > std::min(usual, 0.5) + 0.12 || misfitsBetween(line, m_lines[last]) > 0 ||
                m_rules.level.cross({m_lines[end - 1].middle(), line.middle()}, line.box.center().x()) ||
                std::abs(line.size - m_lines[last].size) > 0.5 || above == m_lines[end - 1].runs.end() ||
                (isInStub && gap > usual - 0.12 && !goesOn(above->text, line.text())))
                break;
        }
        return end;
    }

    const PrintedLines& m_lines;
    const PageRules& m_rules;
    std::vector<bool> m_isField;
};

/// A field to the left of a header, under other fields, is not part of it.
void splitOffFields(PrintedLines& lines, const FieldReader& fields)
{
    for (size_t i = 1; i < lines.size(); ++i) {
        std::vector<WordRun>& runs = lines[i].runs;
        if (runs.size() < 3 || !fields.startsWithLabel(runs.front()) || runs.front().text.endsWith(':') ||
            lines[i].hasValues() || !fields.fieldsOf(lines[i]).empty() || fields.fieldsOf(lines[i - 1]).empty())
            continue;
        const PrintedLine field({runs.front()});
        lines[i] = PrintedLine({runs.begin() + 1, runs.end()});
        lines.insert(lines.begin() + static_cast<ptrdiff_t>(i++), field);
    }
}

} // namespace

PrintedLines takeProse(PrintedLines& lines, const Rulings& level)
{
    std::vector<std::vector<bool>> isProse;
    std::vector<std::vector<bool>> isSeen;
    for (const PrintedLine& line : lines)
        isProse.emplace_back(line.runs.size());
    isSeen = isProse;
    for (size_t i = 0; i < lines.size(); ++i)
        for (size_t run = 0; run < lines[i].runs.size(); ++run) {
            if (isSeen[i][run] || !isSentence(lines[i].runs[run]) || lines[i].runs[run].box.width() < 130)
                continue;
            const std::vector<RunPlace> places = paragraphFrom(lines, {i, run});
            const bool isParagraph = places.size() >= 3 && !isInTable(lines, places, level);
            for (const RunPlace place : places) {
                isSeen[place.line][place.run] = true;
                isProse[place.line][place.run] = isParagraph;
            }
        }
    PrintedLines prose;
    PrintedLines rest;
    for (size_t i = 0; i < lines.size(); ++i) {
        std::vector<WordRun> kept;
        for (size_t run = 0; run < lines[i].runs.size(); ++run)
            if (isProse[i][run])
                prose.push_back(PrintedLine({lines[i].runs[run]}));
            else
                kept.push_back(std::move(lines[i].runs[run]));
        if (!kept.empty())
            rest.emplace_back(std::move(kept));
    }
    lines = std::move(rest);
    return prose;
}

std::vector<PrintedTable> takeOpenTables(PrintedLines& lines, const PageRules& rules, const FieldReader& fields,
                                         const PrintedTable* before)
{
    splitOffFields(lines, fields);
    const AreaFinder finder(lines, rules, fields);
    std::vector<PrintedTable> tables;
    std::vector<bool> isTaken(lines.size());
    for (size_t row = 0, floor = 0; row < lines.size(); ++row) {
        if (!finder.isRow(row))
            continue;
        const size_t end = finder.endFrom(row);
        const PrintedTable* last = tables.empty() ? before : &tables.back();
        const LineSpan rows = LineSpan(lines).subspan(row, end - row);
        const bool isSequel = last && lines[row].hasValues() &&
                              std::ranges::all_of(rows,
                                                  [&](const PrintedLine& line) {
                                                      return line.runs.size() < 2 || fitsColumns(line, last->columns);
                                                  }) &&
                              std::ranges::any_of(rows, [&](const PrintedLine& line) {
                                  return line.runs.size() * 2 > last->columns.size();
                              });
        const size_t first = isSequel ? row : finder.startFrom(row, end, floor);
        TableArea area{{lines.begin() + static_cast<ptrdiff_t>(first), lines.begin() + static_cast<ptrdiff_t>(end)}};
        if (isSequel)
            area.inheritedColumns = last->columns;
        for (const PrintedLine& line : area.lines)
            for (const WordRun& run : line.runs)
                area.box |= run.box;
        const auto wideRules = std::ranges::count_if(
            rules.level.within({area.box.top() - 12, area.box.bottom() + 12}),
            [&](const Ruling& rule) { return rule.along.overlap(acrossOf(area.box)) > 0.8 * area.box.width(); });
        PrintedTable table = tableIn(std::move(area), rules);
        if (!isSequel && !looksLikeTable(table, std::ranges::any_of(rows, &PrintedLine::hasValues), wideRules > 1) &&
            fields.fieldsOf(table).size() < 2) {
            // What is left may be a table once its first line is set aside; but that is tried only so often.
            row = end - row > 60 ? end - 1 : row;
            continue;
        }
        tables.push_back(std::move(table));
        std::fill(isTaken.begin() + static_cast<ptrdiff_t>(first), isTaken.begin() + static_cast<ptrdiff_t>(end), true);
        floor = end;
        row = end - 1;
    }
    PrintedLines rest;
    for (size_t i = 0; i < lines.size(); ++i)
        if (!isTaken[i])
            rest.push_back(std::move(lines[i]));
    lines = std::move(rest);
    return tables;
}

} // namespace cupel::pdf
