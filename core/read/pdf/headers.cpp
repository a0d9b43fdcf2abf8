#include "core/read/pdf/headers.h"
#include <algorithm>
#include <set>

namespace cupel::pdf {
namespace {

constexpr size_t mostHeaderLines = 9;

/// How many columns the lines show together.
size_t columnsShownBy(LineSpan lines)
{
    std::vector<Stretch> all;
    for (const PrintedLine& line : lines)
        for (const WordRun& run : line.runs)
            all.push_back(run.across());
    std::ranges::sort(all, {}, &Stretch::to);
    size_t count = 0;
    for (double reached = -1e9; const Stretch& one : all)
        if (one.from > reached) {
            ++count;
            reached = one.to;
        }
    return count;
}

/// A record of words, such as `Colour, Clear, Visual`, has what the records under it have.
bool looksLikeRecord(const PrintedLine& line, LineSpan records)
{
    int overValues = 0;
    for (const WordRun& run : line.runs) {
        int values = 0;
        for (const PrintedLine& record : records.first(std::min<size_t>(records.size(), 12)))
            for (const WordRun& other : record.runs)
                if (other.across().overlap(run.across()) > 0) {
                    if (other.text == run.text && &run != &line.runs.front())
                        return true;
                    values += other.isValue() ? 1 : 0;
                }
        overValues += values > 0 && run.text.front().isUpper() ? 1 : 0;
    }
    return overValues == 1 && line.runs.size() <= 3 && !goesOn({}, line.runs.front().text);
}

/// Such as the ids or the dates of samples across the top, with their label.
bool isRowOfItsOwn(const PrintedLine& line)
{
    const auto isCode = [](const WordRun& run) {
        return run.words.size() <= 3 && run.kind != WordRun::Kind::Year &&
               std::ranges::count_if(run.text, [](QChar c) { return c.isDigit(); }) > (run.isValue() ? 0 : 2);
    };
    return !isCode(line.runs.front()) && line.runs.size() > 1 &&
           std::ranges::count_if(line.runs, isCode) * 2 >= std::ssize(line.runs);
}

/// A rule under a name that leaves some columns out shows which it spans.
ColumnRange spanOfRule(const WordRun& run, double nextTop, ColumnRange own, const PrintedLine& line,
                       const PrintedColumns& columns, const Rulings& level)
{
    for (const Ruling& rule : level.within({run.box.center().y(), nextTop})) {
        const auto isOver = [&](const WordRun& one) { return rule.along.overlap(one.across()) > one.box.width() / 2; };
        if (const ColumnRange range = columns.under({rule.along.from + 3, rule.along.to - 3});
            isOver(run) && std::ranges::count_if(line.runs, isOver) == 1 && range.first > 0 &&
            range.first <= own.first && range.last >= own.last)
            return range;
    }
    return own;
}

/// Names that come round again, as in `Result, Flag, Result, Flag`, have a name over each round.
void spanRounds(std::vector<PrintedCell>& upper, const PrintedLine& last, const PrintedColumns& columns)
{
    QStringList names(columns.count());
    for (const WordRun& run : last.runs)
        names[columns.under(run.across()).first] = run.text;
    const int rounds = static_cast<int>(std::ranges::count_if(upper, [&](const PrintedCell& cell) {
        return names.count(names[cell.column]) > 1 && !names[cell.column].isEmpty();
    }));
    int first = 0;
    while (first < names.size() && (names[first].isEmpty() || names.count(names[first]) < 2))
        ++first;
    const int width = rounds < 2 ? 0 : static_cast<int>(names.indexOf(names[first], first + 1)) - first;
    if (width < 2 || names.count(names[first]) != rounds)
        return;
    std::set<int> taken;
    std::vector<PrintedCell> spanned = upper;
    for (PrintedCell& cell : spanned) {
        const int round = (cell.column + cell.columns / 2 - first) / width;
        if (cell.column < first || round >= rounds)
            continue;
        if (!taken.insert(round).second || first + (round + 1) * width > columns.count())
            return;
        cell.column = first + round * width;
        cell.columns = width;
    }
    upper = std::move(spanned);
}

std::vector<PrintedCell> cellsOfLine(LineSpan lines, size_t index, const PrintedColumns& columns, const Rulings& level)
{
    const PrintedLine& line = lines[index];
    std::vector<PrintedCell> cells;
    for (const WordRun& run : line.runs) {
        ColumnRange range = columns.cellOf(run, line);
        if (index + 1 < lines.size())
            range = spanOfRule(run, lines[index + 1].middle(), range, line, columns, level);
        const int free = cells.empty() ? 0 : cells.back().column + cells.back().columns;
        if (range.last < free) {
            appendLine(cells.back(), run.text, run.box);
            continue;
        }
        range.first = std::max(range.first, free);
        cells.push_back({0, range.first, 1, range.last - range.first + 1, run.text, run.box});
    }
    if (index + 1 < lines.size() && line.runs.size() < lines.back().runs.size())
        spanRounds(cells, lines.back(), columns);
    return cells;
}

bool overlaps(const PrintedCell& a, const PrintedCell& b)
{
    return a.column < b.column + b.columns && b.column < a.column + a.columns;
}

} // namespace

size_t headerLinesOf(LineSpan lines, Stretch across, const Rulings& level)
{
    const size_t firstRecord = std::ranges::find_if(lines, &PrintedLine::hasValues) - lines.begin();
    if (firstRecord == 0 && lines.size() > 1 &&
        std::ranges::equal(lines[0].runs, lines[1].runs, {}, &WordRun::kind, &WordRun::kind) &&
        lines[0].runs.back().text.contains('.') == lines[1].runs.back().text.contains('.'))
        return 0;
    size_t fullest = 0;
    for (const PrintedLine& line : lines)
        fullest = std::max(fullest, line.runs.size());
    const auto isComplete = [&](size_t count) {
        return (columnsShownBy(lines.first(count)) + 1) * 5 > fullest * 4 && columnsShownBy(lines.first(count)) > 1;
    };
    const auto records = [&](size_t count) {
        return std::ranges::count_if(lines.first(count), [](const PrintedLine& line) {
            return line.hasValues() && std::ranges::count_if(line.runs, &WordRun::isValue) * 2 >= std::ssize(line.runs);
        });
    };
    for (size_t count = 1;
         count < std::min(lines.size(), mostHeaderLines + 1) && records(count) <= (firstRecord == 0 ? 0 : 1); ++count)
        if (level.cover({lines[count - 1].middle(), lines[count].middle()}, across) > 0.9 && isComplete(count) &&
            (count <= firstRecord ||
             std::abs(lines[firstRecord].box.left() - across.from) > 3 * lines[firstRecord].size ||
             records(count) == 0))
            return count;
    if (firstRecord == 0)
        return 0;
    const bool hasRecords = firstRecord < lines.size() && firstRecord <= mostHeaderLines;
    const LineSpan below = lines.subspan(hasRecords ? firstRecord : 0);
    double left = across.to;
    for (const PrintedLine& line : below)
        left = std::min(left, line.runs.front().box.right());
    size_t count = 1;
    for (; count < std::min(firstRecord, mostHeaderLines); ++count) {
        const PrintedLine& line = lines[count];
        const bool hasStub = line.box.left() < left;
        if (isComplete(count) &&
            (gapBetween(lines[count - 1], line) > 0.9 ||
             (hasStub &&
              (!hasRecords || (line.runs.size() == 1 ? !goesOn(lines[count - 1].runs.front().text, line.text())
                                                     : looksLikeRecord(line, below))))))
            break;
    }
    return count;
}

void addHeader(LineSpan lines, const PrintedColumns& columns, const Rulings& level, PrintedTable& table)
{
    const bool keepsLines =
        std::ranges::count_if(lines, isRowOfItsOwn) > 0 &&
        std::ranges::count_if(lines, [](const PrintedLine& line) { return line.runs.size() > 1; }) > 1 &&
        std::ranges::count_if(lines, [&](const PrintedLine& line) {
            return line.runs.size() > 1 && columns.under(line.runs.front().across()).first == 0;
        }) != 1;
    std::vector<PrintedCell>& cells = table.cells;
    for (size_t index = 0; index < lines.size(); ++index)
        for (PrintedCell cell : cellsOfLine(lines, index, columns, level)) {
            const auto above = std::find_if(cells.rbegin(), cells.rend(),
                                            [&](const PrintedCell& other) { return overlaps(other, cell); });
            const bool isWrapped =
                !keepsLines && above != cells.rend() &&
                !level.cross({above->box.bottom() - 0.4 * lines[index].size, cell.box.center().y()},
                             cell.box.center().x()) &&
                ((above->column == cell.column && above->columns == cell.columns) ||
                 (above->columns > cell.columns && index + 1 < lines.size() &&
                  std::ranges::count_if(lines[index].runs,
                                        [&](const WordRun& run) {
                                            const int column = columns.under(run.across()).first;
                                            return column >= above->column && column < above->column + above->columns;
                                        }) == 1 &&
                  std::abs(above->box.center().x() - cell.box.center().x()) < lines[index].size));
            if (isWrapped) {
                appendLine(*above, cell.text, cell.box);
                continue;
            }
            cell.row = keepsLines ? static_cast<int>(index) : 0;
            for (const PrintedCell& other : cells)
                if (overlaps(other, cell))
                    cell.row = std::max(cell.row, other.row + 1);
            table.headerRows = std::max(table.headerRows, cell.row + 1);
            cells.push_back(std::move(cell));
        }
    // A name with nothing under it reaches down to the records.
    for (PrintedCell& cell : cells)
        if (!keepsLines && std::ranges::none_of(cells, [&](const PrintedCell& other) {
                return other.row > cell.row && overlaps(other, cell);
            }))
            cell.rows = table.headerRows - cell.row;
    table.rowCount = table.headerRows;
}

} // namespace cupel::pdf
