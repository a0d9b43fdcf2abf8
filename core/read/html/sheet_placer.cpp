#include "core/read/html/sheet_placer.h"

#include "core/base/text.h"
#include "core/read/html/html_limits.h"

#include <algorithm>
#include <set>

namespace cupel {
namespace {

/// The hidden cells of each row are the same ones, so they are columns and can stay where they are.
bool hidesWholeColumns(const HtmlTable& table)
{
    std::optional<std::vector<size_t>> usual;
    for (const HtmlRow& row : table.rows) {
        std::vector<size_t> hidden;
        size_t column = 0;
        for (size_t cell = row.firstCell; cell < row.endCell; column += table.cells[cell++].columnSpan) {
            if (table.cells[cell].rowSpan != 1)
                return false;
            if (table.cells[cell].isHidden)
                hidden.insert(hidden.end(), {column, column + table.cells[cell].columnSpan});
        }
        if (row.endCell - row.firstCell < 2 && hidden.empty())
            continue;
        if (usual && hidden != *usual)
            return false;
        usual = std::move(hidden);
    }
    return true;
}

Failure tooWideAt(int64_t row)
{
    return fail(tr("The row has more than %1 cells, which is the limit.").arg(grouped(limits::columns)),
                tr("Ask the vendor for the table as xlsx or CSV."), {}, tr("row %1").arg(row + 1));
}

} // namespace

Status SheetPlacer::write(const HtmlSheet& sheet)
{
    m_writer.beginSheet(sheet.name);
    m_row = 0;
    const HtmlBlock* last = nullptr;
    for (const HtmlBlock& block : sheet.blocks) {
        const auto isData = [](const HtmlBlock& one) { return one.table && one.table->isData; };
        // An empty row sets a table of data apart from all but its own header.
        if (last != nullptr && (isData(*last) || isData(block)))
            m_row += isData(*last) && block.table && isHeaderAlone(*last->table) ? 0 : 1;
        if (block.table && !block.table->caption.empty()) {
            CUPEL_TRY(writeLines(block.table->caption));
            ++m_row;
        }
        CUPEL_TRY(block.table ? writeTable(*block.table) : writeLines(block.text));
        last = &block;
    }
    return m_writer.endSheet();
}

Status SheetPlacer::writeLines(std::string_view text)
{
    int column = 0;
    for (size_t start = 0, end = 0; end <= text.size(); ++end) {
        const bool endsLine = end == text.size() || text[end] == '\n';
        // People set fields apart with a few spaces that do not break.
        if (!endsLine && text[end] != '\t' && !text.substr(end).starts_with("   "))
            continue;
        if (const std::string_view part = trimmed(text.substr(start, end - start)); !part.empty()) {
            if (column == limits::columns)
                return tooWideAt(m_row);
            CUPEL_TRY(m_writer.put({m_row, column++}, {part}));
        }
        start = end + 1;
        if (endsLine && std::exchange(column, 0) > 0)
            ++m_row;
    }
    return m_writer.rowsAreComplete();
}

template <class Use, class EndRow>
Status SheetPlacer::place(const HtmlTable& table, bool placesHidden, Use use, EndRow endRow)
{
    // For each column, the first row that no span from above covers.
    std::vector<int64_t> freeFrom;
    int64_t top = m_row;
    int64_t groupEnd = top;
    for (auto row = table.rows.begin(); row != table.rows.end() && m_writer.wantsRows(); top += row++->height) {
        if (top == groupEnd)
            for (auto same = row; same != table.rows.end() && same->group == row->group; ++same)
                groupEnd += same->height;
        const auto isCovered = [&](int64_t column) { return column < std::ssize(freeFrom) && freeFrom[column] > top; };
        int64_t column = 0;
        for (size_t index = row->firstCell; index < row->endCell; ++index) {
            const HtmlCell& cell = table.cells[index];
            if (cell.isHidden && !placesHidden)
                continue;
            while (isCovered(column))
                ++column;
            const int64_t end = column + cell.columnSpan;
            const int64_t bottom = cell.rowSpan == 0 ? groupEnd : std::min(top + cell.rowSpan, groupEnd);
            if (end > limits::columns)
                return tooWideAt(top);
            // Of two spans that overlap, the later one's merge stops short.
            int64_t mergeEnd = column + 1;
            while (mergeEnd < end && !isCovered(mergeEnd))
                mergeEnd = mergeEnd < std::ssize(freeFrom) ? mergeEnd + 1 : end;
            CUPEL_TRY(use(index, Area{top, bottom, column, mergeEnd}));
            if (bottom > top + 1) {
                m_spannedCells += (bottom - top) * cell.columnSpan;
                if (m_spannedCells > limits::spannedCells)
                    return fail(tr("The web page's row spans cover more than %1 cells, which is the limit.")
                                    .arg(grouped(limits::spannedCells)),
                                tr("Ask the vendor for the table as xlsx or CSV."), {}, tr("row %1").arg(top + 1));
                freeFrom.resize(std::max<size_t>(freeFrom.size(), end));
                for (; column < end; ++column)
                    freeFrom[column] = std::max(freeFrom[column], bottom);
            }
            column = end;
        }
        CUPEL_TRY(endRow(*row, top));
    }
    return {};
}

Status SheetPlacer::writeTable(const HtmlTable& table)
{
    // Hidden cells that are no column go to the right of the table, so that the others line up as in a browser.
    const bool movesHidden = std::ranges::any_of(table.cells, &HtmlCell::isHidden) && !hidesWholeColumns(table);
    int64_t width = 0;
    if (movesHidden) {
        const int64_t spanned = m_spannedCells;
        const auto widen = [&](size_t, const Area& area) {
            width = std::max(width, area.endColumn);
            return Status();
        };
        CUPEL_TRY(place(table, false, widen, [](const HtmlRow&, int64_t) { return Status(); }));
        m_spannedCells = spanned;
    }
    std::set<std::pair<int64_t, int64_t>> hiddenColumns(table.hiddenColumns.begin(), table.hiddenColumns.end());
    int64_t end = m_row;
    const auto writeAt = [&](size_t cell, const Area& area) {
        if (table.cells[cell].isHidden)
            hiddenColumns.emplace(area.firstColumn, area.endColumn - area.firstColumn);
        return writeCell(table, cell, area);
    };
    const auto endRow = [&](const HtmlRow& row, int64_t top) -> Status {
        int64_t column = width;
        for (size_t cell = row.firstCell; cell < row.endCell && movesHidden; ++cell) {
            if (!table.cells[cell].isHidden)
                continue;
            if (column == limits::columns)
                return tooWideAt(top);
            CUPEL_TRY(writeAt(cell, {top, top + 1, column, column + 1}));
            ++column;
        }
        if (row.isHidden)
            m_writer.hideRows(top, row.height);
        end = top + row.height;
        return m_writer.rowsAreComplete();
    };
    CUPEL_TRY(place(table, !movesHidden, writeAt, endRow));
    m_row = end;
    if (table.isData)
        for (const auto& [first, count] : hiddenColumns)
            m_writer.grid().hideColumns(first, count);
    return {};
}

Status SheetPlacer::writeCell(const HtmlTable& table, size_t cell, const Area& area)
{
    const CellPosition position{area.firstRow, static_cast<int>(area.firstColumn)};
    if (table.cells[cell].isMerged && (area.endRow > area.firstRow + 1 || area.endColumn > area.firstColumn + 1))
        m_writer.addMerge(area);
    if (const auto comment = table.comments.find(cell); comment != table.comments.end())
        m_writer.grid().addComment(position, comment->second);
    CellText text = table.texts.cell(cell);
    text.isShownScaled = table.cells[cell].isShownScaled;
    return m_writer.put(position, text);
}

} // namespace cupel
