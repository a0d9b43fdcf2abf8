#include "core/read/pdf/rows.h"
#include <algorithm>
#include <map>

namespace cupel::pdf {
namespace {

/// A line, with its runs in their columns.
struct PlacedLine {
    const PrintedLine* line = nullptr;
    std::vector<PrintedCell> cells;
    /// The columns in which it has a number, and those in which it has any value.
    std::vector<int> numbers;
    int values = 0;
    bool isUnderRule = false;

    bool hasStub() const { return cells.front().column == 0; }
    const PrintedCell* cellAt(int column) const
    {
        const auto found = std::ranges::find(cells, column, &PrintedCell::column);
        return found == cells.end() ? nullptr : &*found;
    }
};

class RowFinder {
public:
    RowFinder(LineSpan lines, const PrintedColumns& columns, const Rulings& level)
        : m_columns(columns), m_level(level), m_isOfNumbers(columns.count())
    {
        std::vector<int> balance(columns.count());
        for (const PrintedLine& line : lines)
            for (const WordRun& run : line.runs)
                balance[columns.under(run.across()).first] += run.kind == WordRun::Kind::Words   ? -1
                                                              : run.kind == WordRun::Kind::Value ? 0
                                                                                                 : 2;
        for (int column = 0; column < columns.count(); ++column)
            m_isOfNumbers[column] = balance[column] > 0;
        for (const PrintedLine& line : lines)
            place(line);
        for (size_t i = 1; i < m_lines.size(); ++i)
            for (const Stretch& column : columns.texts())
                m_lines[i].isUnderRule |= level.cross(between(i), column.middle());
        findRows();
    }

    void addTo(PrintedTable& table) const
    {
        std::map<std::pair<int, int>, PrintedCell> cells;
        // By column, the cell that the last line there went into, and that line.
        std::vector<std::pair<PrintedCell*, size_t>> open(m_columns.count());
        int row = table.rowCount - 1;
        for (size_t i = 0; i < m_lines.size(); ++i) {
            row += m_startsRow[i] ? 1 : 0;
            for (PrintedCell cell : m_lines[i].cells) {
                auto& [above, line] = open[cell.column];
                cell.row = row;
                if (above && (above->row + above->rows > row || spansRule(*above, cell, line, i))) {
                    above->rows = row - above->row + 1;
                    appendLine(*above, cell.text, cell.box);
                } else {
                    raiseToRule(cell, i, above ? above->row + above->rows : table.rowCount);
                    above = &cells.try_emplace({cell.row, cell.column}, cell).first->second;
                }
                line = i;
            }
            for (auto& [cell, line] : open)
                if (cell && m_startsRow[i] && cell->row + cell->rows == row && isOpenAbove(i, cell->column) &&
                    !m_lines[i].cellAt(cell->column) && !m_isOfNumbers[cell->column])
                    ++cell->rows;
        }
        for (auto& [place, cell] : cells)
            table.cells.push_back(std::move(cell));
        table.rowCount = row + 1;
    }

private:
    Stretch between(size_t i) const { return {m_lines[i - 1].line->middle(), m_lines[i].line->middle()}; }
    double gapAbove(size_t i) const { return gapBetween(*m_lines[i - 1].line, *m_lines[i].line); }

    /// The rule over the line leaves this column out.
    bool isOpenAbove(size_t i, int column) const
    {
        return m_hasRuledRows && m_lines[i].isUnderRule &&
               !m_level.cross(between(i), m_columns.texts()[column].middle());
    }

    bool spansRule(const PrintedCell& above, const PrintedCell& cell, size_t last, size_t i) const
    {
        for (size_t line = last + 1; line <= i; ++line)
            if (m_startsRow[line] && !isOpenAbove(line, cell.column))
                return false;
        return !m_isOfNumbers[cell.column] && cell.box.top() - above.box.bottom() < 0.35 * m_lines[i].line->size;
    }

    /// A label in the middle of a cell that spans rows starts in the first of them.
    void raiseToRule(PrintedCell& cell, size_t i, int firstFree) const
    {
        for (; cell.row > firstFree && !m_isOfNumbers[cell.column]; --i, --cell.row, ++cell.rows) {
            while (!m_startsRow[i])
                --i;
            if (i == 0 || !isOpenAbove(i, cell.column))
                return;
        }
    }

    void place(const PrintedLine& line)
    {
        PlacedLine& placed = m_lines.emplace_back(PlacedLine{&line});
        for (const WordRun& run : line.runs) {
            ColumnRange range = run.isValue() ? m_columns.under(run.across()) : m_columns.cellOf(run, line);
            const int free = placed.cells.empty() ? 0 : placed.cells.back().column + placed.cells.back().columns;
            if (range.last < free) {
                appendLine(placed.cells.back(), run.text, run.box);
                continue;
            }
            range.first = std::max(range.first, free);
            placed.cells.push_back({0, range.first, 1, range.last - range.first + 1, run.text, run.box});
            if (m_isOfNumbers[range.first] && range.first == range.last &&
                (run.kind != WordRun::Kind::Words || (range.first > 0 && placed.hasStub()))) {
                ++placed.values;
                if (run.kind != WordRun::Kind::Words && !run.text.contains(':'))
                    placed.numbers.push_back(range.first);
            }
        }
    }

    bool clashes(size_t first, size_t i) const
    {
        return std::ranges::any_of(std::span(m_lines).subspan(first, i - first), [&](const PlacedLine& other) {
            return std::ranges::find_first_of(other.numbers, m_lines[i].numbers) != other.numbers.end();
        });
    }

    /// Whether it is plainly the main line of a record.
    bool isAnchor(size_t i) const
    {
        const PlacedLine& placed = m_lines[i];
        if (!placed.numbers.empty() || !placed.hasStub() || placed.cells.size() < 2)
            return !placed.numbers.empty();
        const PrintedCell* before = i > 0 ? m_lines[i - 1].cellAt(0) : nullptr;
        return i == 0 || placed.values > 0 || !before || !goesOn(before->text, placed.cells.front().text);
    }

    /// Whether the rules part each record from the next.
    bool areRowsRuled() const
    {
        int bands = 0;
        int crowded = 0;
        for (size_t first = 0, end = 0; first < m_lines.size(); first = end, ++bands) {
            int anchors = isAnchor(first) ? 1 : 0;
            bool hasClash = false;
            for (end = first + 1; end < m_lines.size() && !m_lines[end].isUnderRule; ++end) {
                hasClash = hasClash || clashes(first, end);
                anchors += isAnchor(end) ? 1 : 0;
            }
            crowded += hasClash || (anchors > 3 && anchors == static_cast<int>(end - first)) ? 1 : 0;
        }
        return bands > 1 && crowded * 3 < bands;
    }

    /// Whether the first word of the line would not have fitted at the end of the one above.
    bool isOverflow(size_t i) const
    {
        const PrintedCell* above = m_lines[i - 1].cellAt(0);
        const PrintedWord& word = m_lines[i].line->runs.front().words.front();
        return above && above->text.contains(' ') && m_columns.count() > 1 &&
               above->box.right() + word.box.width() > m_columns.texts()[1].from &&
               word.box.left() > above->box.left() - 1;
    }

    /// Whether a line that is no anchor belongs with the one above it.
    bool joinsAbove(size_t i, double rowGap) const
    {
        const PlacedLine& placed = m_lines[i];
        const PrintedCell* before = m_lines[i - 1].cellAt(placed.cells.front().column);
        const bool isLast = i + 1 == m_lines.size() || m_lines[i + 1].isUnderRule;
        const double above = gapAbove(i);
        if (!isLast && gapAbove(i + 1) < above - 0.12 && (gapAbove(i + 1) < rowGap - 0.12 || above < rowGap + 0.12))
            return false;
        if (!placed.hasStub())
            return placed.cells.front().columns == 1 && above < rowGap + 0.5;
        return above < rowGap - 0.12 || (above < rowGap + 0.12 && before && !placed.cells.back().text.endsWith(':') &&
                                         (goesOn(before->text, placed.cells.front().text) ||
                                          (isOverflow(i) && (isLast || !joinsBelow(i, rowGap)))));
    }

    /// Whether it is the start of the record whose values come on the next line.
    bool joinsBelow(size_t i, double rowGap) const
    {
        const PlacedLine& placed = m_lines[i];
        const PrintedCell* next = m_lines[i + 1].cellAt(placed.cells.front().column);
        const double below = gapAbove(i + 1);
        if (placed.cells.back().text.endsWith(':') || below > rowGap + 0.12)
            return false;
        return below < rowGap - 0.12 ||
               (next ? goesOn(placed.cells.front().text, next->text) : placed.cells.front().columns == 1);
    }

    /// The least room that usually lies between two records.
    double usualRowGap() const
    {
        std::vector<double> direct;
        std::vector<double> all;
        for (size_t i = 1; i < m_lines.size(); ++i)
            if (isAnchor(i)) {
                all.push_back(std::max(gapAbove(i), i > 1 && !isAnchor(i - 1) ? gapAbove(i - 1) : -1));
                if (isAnchor(i - 1))
                    direct.push_back(gapAbove(i));
            }
        return medianOf(direct.empty() || m_lines.front().numbers.empty() ? all : direct);
    }

    void findRows()
    {
        m_hasRuledRows = areRowsRuled();
        const double rowGap = usualRowGap();
        m_startsRow.assign(m_lines.size(), true);
        size_t first = 0;
        bool hasAnchor = !m_lines.empty() && isAnchor(0);
        for (size_t i = 1; i < m_lines.size(); ++i) {
            bool joins = false;
            if (m_lines[i].isUnderRule || clashes(first, i))
                joins = false;
            else if (m_hasRuledRows)
                joins = gapAbove(i) < 0.7 || m_lines[i].cells.size() < 2;
            else if (!isAnchor(i))
                joins = joinsAbove(i, rowGap) || (!hasAnchor && joinsBelow(i - 1, rowGap));
            else
                joins = hasAnchor ? gapAbove(i) < std::min(rowGap - 0.25, m_lines[i].numbers.empty() ? 0.35 : -0.2)
                                  : joinsBelow(i - 1, rowGap);
            m_startsRow[i] = !joins;
            first = joins ? first : i;
            hasAnchor = (joins && hasAnchor) || isAnchor(i);
        }
    }

    const PrintedColumns& m_columns;
    const Rulings& m_level;
    std::vector<bool> m_isOfNumbers;
    std::vector<PlacedLine> m_lines;
    std::vector<bool> m_startsRow;
    bool m_hasRuledRows = false;
};

} // namespace

void addRecords(LineSpan lines, const PrintedColumns& columns, const Rulings& level, PrintedTable& table)
{
    RowFinder(lines, columns, level).addTo(table);
}

} // namespace cupel::pdf
