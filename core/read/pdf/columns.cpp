#include "core/read/pdf/columns.h"
#include <algorithm>

namespace cupel::pdf {
namespace {

/// What the lines have in two neighbouring columns.
struct Neighbours {
    /// Lines with a run in both.
    int shared = 0;
    int bothNumbers = 0;
    bool isHeaderShared = false;
    std::array<bool, 2> hasHeader{};
    std::array<int, 2> records{};
    std::array<qsizetype, 2> longest{};
};

Neighbours neighboursAt(const PrintedColumns& columns, int left, const PrintedLines& lines, size_t headerLines)
{
    Neighbours found;
    for (size_t index = 0; index < lines.size(); ++index) {
        std::array<const WordRun*, 2> runs{};
        for (const WordRun& run : lines[index].runs) {
            if (run.box.right() < columns.texts()[left].from || run.box.left() > columns.texts()[left + 1].to)
                continue;
            if (const ColumnRange range = columns.under(run.across());
                range.first == range.last && (range.first == left || range.first == left + 1))
                runs.at(range.first - left) = &run;
        }
        for (const int side : {0, 1})
            if (runs.at(side) && index < headerLines) {
                found.hasHeader.at(side) = true;
            } else if (runs.at(side)) {
                ++found.records.at(side);
                found.longest.at(side) = std::max(found.longest.at(side), runs.at(side)->text.size());
            }
        if (!runs[0] || !runs[1])
            continue;
        ++found.shared;
        found.isHeaderShared |= index < headerLines;
        found.bothNumbers += runs[0]->kind == WordRun::Kind::Number && runs[1]->kind == WordRun::Kind::Number ? 1 : 0;
    }
    return found;
}

} // namespace

PrintedColumns::PrintedColumns(TableArea& area, size_t headerLines, const Rulings& upright)
    : m_upright(upright), m_edges(area.edges), m_areEdgesGiven(area.areEdgesGiven), m_texts(area.inheritedColumns)
{
    if (m_areEdgesGiven) {
        for (size_t i = 0; i <= m_edges.size(); ++i)
            m_texts.push_back(
                {i == 0 ? area.box.left() : m_edges[i - 1], i == m_edges.size() ? area.box.right() : m_edges[i]});
        return;
    }
    std::vector<const PrintedLine*> header;
    std::vector<const PrintedLine*> records;
    std::vector<const PrintedLine*> lone;
    for (size_t i = 0; i < area.lines.size(); ++i)
        (i < headerLines ? header : area.lines[i].runs.size() > 1 ? records : lone).push_back(&area.lines[i]);
    if (area.inheritedColumns.empty()) {
        addRuns(records, true);
        std::ranges::reverse(header);
        addRuns(header, false);
        addRuns(lone, false);
        if (m_texts.empty())
            m_texts.push_back(acrossOf(area.box));
        joinWithinRules(area, headerLines);
        joinStrays(area, headerLines);
    }
    for (size_t i = 0; i < area.lines.size(); ++i)
        splitRuns(area.lines[i], i + 1 == headerLines);
}

void PrintedColumns::addRuns(std::vector<const PrintedLine*> lines, bool mayWiden)
{
    // The fullest lines show the most gaps. A run that bridges one of those spans columns.
    std::ranges::stable_sort(lines, std::greater(), [](const PrintedLine* line) { return line->runs.size(); });
    for (const PrintedLine* line : lines)
        for (size_t i = 0; i < line->runs.size(); ++i) {
            const WordRun& run = line->runs[i];
            const Stretch across = run.across();
            const auto first = std::ranges::upper_bound(m_texts, across.from, {}, &Stretch::to);
            const auto end = std::ranges::lower_bound(m_texts, across.to, {}, &Stretch::from);
            const bool bridgesRule = std::ranges::any_of(
                m_edges, [&](double edge) { return across.from + 2 < edge && edge < across.to - 2; });
            const bool isInGap = first == end && first != m_texts.begin() && first != m_texts.end();
            if (bridgesRule)
                continue;
            // A lone word over the gap between two columns is a header of both.
            if (first == end && (mayWiden || !isInGap || line->runs.size() * 2 >= lines.front()->runs.size()))
                m_texts.insert(first, across);
            else if (first + 1 == end && mayWiden)
                first->take(across);
        }
}

Stretch PrintedColumns::gutterAfter(int column) const
{
    return {m_texts[column].to - 2, m_texts[column + 1].from + 2};
}

bool PrintedColumns::isRuledAfter(int column) const
{
    return std::ranges::any_of(m_edges, [&](double edge) { return gutterAfter(column).overlap({edge, edge}) >= 0; });
}

/// Between two rules there is one column, unless its header or its numbers say that there are more.
void PrintedColumns::joinWithinRules(const TableArea& area, size_t headerLines)
{
    const bool isFullyRuled = m_edges.size() * 2 + 1 >= m_texts.size();
    for (int column = count() - 2; column >= 0 && !m_edges.empty(); --column) {
        if (isRuledAfter(column))
            continue;
        const Neighbours both = neighboursAt(*this, column, area.lines, headerLines);
        const int fewer = std::min(both.records[0], both.records[1]);
        const bool hasOwnHeaders = both.isHeaderShared && (fewer > 0 || !isFullyRuled) &&
                                   m_texts[column + 1].from - m_texts[column].to > 0.5 * area.lines.front().size;
        if (!hasOwnHeaders && both.bothNumbers * 2 <= fewer && (isFullyRuled || both.shared * 2 <= fewer)) {
            m_texts[column].take(m_texts[column + 1]);
            m_texts.erase(m_texts.begin() + column + 1);
        }
    }
}

/// A header set to the left of its numbers, an indented label and a flag beside a result make no columns of their own.
void PrintedColumns::joinStrays(const TableArea& area, size_t headerLines)
{
    for (;;) {
        int best = -1;
        double bestGap = 0;
        for (int column = 0; column + 1 < count(); ++column) {
            const Neighbours both = neighboursAt(*this, column, area.lines, headerLines);
            const double gap = m_texts[column + 1].from - m_texts[column].to;
            const bool isAlternate = both.shared == 0 && !(both.hasHeader[0] && both.hasHeader[1]) &&
                                     (headerLines > 0 || gap < 2 * area.lines.front().size);
            const bool isTail = headerLines > 0 && !both.hasHeader[1] && both.bothNumbers == 0 &&
                                both.shared == both.records[1] && gap < 1.5 * area.lines.front().size &&
                                both.longest[1] <= 3;
            const bool isFewBreaks = headerLines > 0 && !both.hasHeader[1] && both.hasHeader[0] &&
                                     both.shared * 4 < both.records[0] && both.shared == both.records[1] &&
                                     gap < area.lines.front().size;
            if ((isAlternate || isTail || isFewBreaks) && !isRuledAfter(column) && (best < 0 || gap < bestGap))
                std::tie(best, bestGap) = std::pair(column, gap);
        }
        if (best < 0)
            return;
        m_texts[best].take(m_texts[best + 1]);
        m_texts.erase(m_texts.begin() + best + 1);
    }
}

void PrintedColumns::splitRuns(PrintedLine& line, bool isLastOfHeader) const
{
    std::vector<WordRun> runs;
    for (const WordRun& run : line.runs) {
        const std::span words(run.words);
        size_t start = 0;
        const ColumnRange whole = under(run.across());
        for (size_t i = 1; i < words.size() && whole.first < whole.last && line.runs.size() > 1; ++i) {
            const ColumnRange left = under({words[start].box.left(), words[i - 1].box.right()});
            const int next = under(acrossOf(words[i].box)).first;
            const bool isAligned =
                std::abs(words[i].box.left() - m_texts[next].from) < 1 ||
                std::ranges::any_of(words.subspan(i), [&](const PrintedWord& word) {
                    return std::abs(word.box.right() - m_texts[next].to) < 1 && word.text.back().isDigit();
                });
            if (next > left.last && !isRuledAfter(next - 1) &&
                (isAligned || (isLastOfHeader && left.first == left.last && !words[i].text.front().isLower() &&
                               words[i].text.front() != '('))) {
                runs.emplace_back(words.subspan(start, i - start));
                start = i;
            }
        }
        runs.push_back(start == 0 ? run : WordRun(words.subspan(start)));
    }
    line.runs = std::move(runs);
}

ColumnRange PrintedColumns::under(Stretch across) const
{
    if (m_areEdgesGiven)
        across = {across.middle(), across.middle()};
    int first = static_cast<int>(std::ranges::upper_bound(m_texts, across.from, {}, &Stretch::to) - m_texts.begin());
    int last = static_cast<int>(std::ranges::upper_bound(m_texts, across.to, {}, &Stretch::from) - m_texts.begin()) - 1;
    if (first <= last) {
        // A wide header may reach a little over its neighbour's longest text.
        const auto isGrazed = [&](int column) {
            return m_texts[column].overlap(across) < 0.2 * std::min(across.length(), m_texts[column].length());
        };
        last -= first < last && isGrazed(last) ? 1 : 0;
        first += first < last && isGrazed(first) ? 1 : 0;
        return {first, last};
    }
    if (last < 0 || first == count())
        return {std::max(last, 0), std::max(last, 0)};
    for (const double edge : m_edges)
        if (gutterAfter(last).overlap({edge, edge}) >= 0)
            return edge > across.to - 2     ? ColumnRange{last, last}
                   : edge < across.from + 2 ? ColumnRange{first, first}
                                            : ColumnRange{last, first};
    const int nearer = m_texts[last].overlap(across) > m_texts[first].overlap(across) ? last : first;
    return {nearer, nearer};
}

ColumnRange PrintedColumns::cellOf(const WordRun& run, const PrintedLine& line) const
{
    const ColumnRange own = under(run.across());
    const auto isOpenAfter = [&](int column) { return !m_upright.cross(gutterAfter(column), line.middle()); };
    if (m_edges.empty() || m_areEdgesGiven)
        return own;
    ColumnRange cell = own;
    while (cell.first > 0 && isOpenAfter(cell.first - 1))
        --cell.first;
    while (cell.last + 1 < count() && isOpenAfter(cell.last))
        ++cell.last;
    bool bridgesRule = false;
    for (int column = cell.first; column < cell.last; ++column)
        bridgesRule |= isRuledAfter(column);
    const bool isAlone = std::ranges::none_of(line.runs, [&](const WordRun& other) {
        const ColumnRange range = under(other.across());
        return &other != &run && range.last >= cell.first && range.first <= cell.last;
    });
    return isAlone && (bridgesRule || (run.kind < WordRun::Kind::Value && line.runs.size() > 1 && own.first < own.last))
               ? cell
               : own;
}

} // namespace cupel::pdf
