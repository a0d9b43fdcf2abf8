#include "core/read/pdf/report_sheets.h"
#include "core/read/pdf/words.h"

namespace cupel::pdf {
namespace {

Status writeRows(const PrintedTable& table, int first, int end, const PrintedPage& page, GridBuilder& grids)
{
    auto cell = std::ranges::lower_bound(table.cells, first, {}, &PrintedCell::row);
    for (int row = first; row < end && grids.wantsRows(); ++row) {
        // An empty cell is where its column meets its row.
        const auto rowEnd = std::ranges::upper_bound(table.cells, row, {}, &PrintedCell::row);
        const QRectF line = cell == rowEnd ? QRectF() : (rowEnd - 1)->box;
        std::vector<QRectF> boxes;
        for (const Stretch& column : table.columns)
            boxes.push_back(line.isNull() ? line
                                          : asShown({column.from, line.top(), column.length(), line.height()}, page));
        for (int last = -1; cell != rowEnd; ++cell) {
            if (std::exchange(last, cell->column) == cell->column)
                continue;
            grids.setCell(cell->column, {cell->text.toStdString()});
            boxes[cell->column] = asShown(cell->box, page);
            if (cell->rows * cell->columns > 1)
                grids.addMerge({grids.row(), grids.row() + cell->rows, cell->column, cell->column + cell->columns});
        }
        grids.setCell(static_cast<int>(table.columns.size()) - 1, {});
        grids.setRowOrigin(originOfRow(page.number, boxes));
        CUPEL_TRY(grids.endRow());
    }
    return {};
}

PagePart partOf(const PrintedTable& table, const PrintedPage& page)
{
    PagePart part{{page.number, asShown(table.box, page)}, {}, page.turns % 2 != 0};
    for (size_t i = 1; i < table.columns.size(); ++i) {
        const QRectF edge = asShown({(table.columns[i - 1].to + table.columns[i].from) / 2, 0, 0, 0}, page);
        part.edges.push_back(part.isTurned ? edge.top() : edge.left());
    }
    return part;
}

} // namespace

Status writeBlocks(const ReportTable& table, std::span<const TidyPage> pages, GridBuilder& grids)
{
    const ReportBlock* headed = &table.blocks.front();
    for (const ReportBlock& block : table.blocks) {
        const PrintedPage& page = pages[block.page - 1].printed;
        headed = block.table->headerRows > 0 ? &block : headed;
        grids.addPagePart(partOf(*block.table, page));
        const bool isFirst = &block == &table.blocks.front();
        const bool startsAnew =
            isFirst || (!block.goesOn && !(block.fields.empty() && table.blocks.front().fields.empty()));
        if (startsAnew && !isFirst && grids.wantsRows())
            CUPEL_TRY(grids.endRow());
        for (auto field = block.fields.begin(); field != block.fields.end() && grids.wantsRows(); ++field) {
            grids.setCell(0, {field->text().toStdString()});
            grids.setRowOrigin(originOfRow(field->page, {asShown(field->box, pages[field->page - 1].printed)}));
            CUPEL_TRY(grids.endRow());
        }
        if (startsAnew)
            CUPEL_TRY(writeRows(*headed->table, 0, headed->table->headerRows, pages[headed->page - 1].printed, grids));
        CUPEL_TRY(writeRows(*block.table, block.table->headerRows, block.table->rowCount, page, grids));
    }
    for (const QString& note : table.notes)
        grids.addTextBox(note.toStdString());
    return {};
}

} // namespace cupel::pdf
