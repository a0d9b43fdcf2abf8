#include "tests/support/grids.h"

#include "core/base/text.h"

#include <map>

namespace cupel::test {
namespace {

struct HeldBlock {
    std::vector<TextColumn> columns;
    TextColumn rowOrigins;
};

struct HeldBlocks : BlockSink {
    int64_t newGridId() override { return ++lastId; }

    Status take(int64_t gridId, int block, std::vector<TextColumn> columns, TextColumn rowOrigins) override
    {
        blocks[{gridId, block}] = {std::move(columns), std::move(rowOrigins)};
        return {};
    }

    Status takeSparse(int64_t gridId, int block, const SparseCells& cells) override
    {
        const std::vector<TextColumn> sorted = cells.sorted();
        HeldBlock& held = blocks[{gridId, block}];
        for (int column = 0; column < limits::columns; ++column)
            held.columns.push_back(columnAmong(sorted, column, Block::mostRows));
        held.rowOrigins = columnAmong(sorted, originColumn, Block::mostRows);
        return {};
    }

    int64_t lastId = 0;
    std::map<std::pair<int64_t, int>, HeldBlock> blocks;
};

Sheet sheetOf(const Grid& grid, HeldBlocks& held)
{
    Sheet sheet{.grid = grid};
    for (int64_t row = 0; row < grid.rowCount; ++row) {
        const Block& block = grid.blocks[grid.blockOf(row)];
        const HeldBlock& chunks = held.blocks[{grid.id, grid.blockOf(row)}];
        QStringList& cells = sheet.cells.emplace_back();
        for (int column = 0; column < grid.columnCount; ++column) {
            const CellText cell =
                block.hasChunk(column) ? chunks.columns[column].cell(row - block.firstRow) : CellText();
            cells << toQString(cell.text);
            if (cell.isNumber)
                sheet.numbers << toQString(cellName({row, column}));
        }
        sheet.rowOrigins << (chunks.rowOrigins.size() > 0 ? toQString(chunks.rowOrigins[row - block.firstRow]) : "");
    }
    return sheet;
}

} // namespace

StreamOpener openerOf(const QByteArray& bytes)
{
    return [bytes]() -> Result<ByteStream> { return streamBytes(bytes); };
}

Result<std::vector<Sheet>> readSheets(const Reader& read, const QByteArray& bytes, const ReadOptions& options)
{
    HeldBlocks held;
    GridBuilder builder(held);
    CUPEL_TRY(read(openerOf(bytes), options, builder));
    std::vector<Sheet> sheets;
    for (const Grid& grid : builder.takeGrids())
        sheets.push_back(sheetOf(grid, held));
    return sheets;
}

} // namespace cupel::test
