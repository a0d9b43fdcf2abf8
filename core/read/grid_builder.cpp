#include "core/read/grid_builder.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <utility>

namespace cupel {
namespace {

// A block ends at the first of these and Block::mostRows, so that its size is bounded whatever the sheet's shape.
constexpr size_t blockBytes = 8 * limits::mebibyte;
constexpr size_t blockCells = 2'000'000;

/// Most of its chunks would hold a few values, and cost far more than those do.
bool isNearlyEmpty(const Block& block, size_t chunkCount)
{
    constexpr size_t leastChunks = 100;
    constexpr size_t cellsPerValue = 16;
    size_t values = 0;
    for (const int filled : block.filled)
        values += std::max(0, filled);
    return chunkCount >= leastChunks && values * cellsPerValue < chunkCount * block.rowCount;
}

} // namespace

void GridBuilder::beginSheet(const QString& name)
{
    m_grid = {.id = m_sink.newGridId(), .sheet = name};
    m_block = {};
    m_sparse.reset();
}

Status GridBuilder::endSheet()
{
    if (m_block.rowCount > 0)
        CUPEL_TRY(endBlock());
    const auto rowOf = [](const GridFlaw& flaw) { return flaw.cell.row; };
    std::ranges::stable_sort(m_grid.flaws, {}, rowOf);
    const auto shareRow = [&](const GridFlaw& a, const GridFlaw& b) {
        return rowOf(a) == rowOf(b) && a.flaw != Flaw::ShownScaled && b.flaw != Flaw::ShownScaled;
    };
    m_grid.flaws.erase(std::unique(m_grid.flaws.begin(), m_grid.flaws.end(), shareRow), m_grid.flaws.end());
    m_grids.push_back(std::move(m_grid));
    m_lastScaledRows.clear();
    return {};
}

void GridBuilder::setCell(int column, CellText cell)
{
    if (column >= limits::columns)
        return refuse(column, tr("The row has more than %1 cells, which is the limit.").arg(grouped(limits::columns)));
    m_grid.columnCount = std::max(m_grid.columnCount, column + 1);
    if (cell.text.empty())
        return;
    if (cell.text.size() > limits::cellBytes)
        return refuse(
            column,
            tr("The cell holds more than %1 MiB, which is the limit.").arg(limits::cellBytes / limits::mebibyte));
    if (column >= std::ssize(m_block.filled))
        m_block.filled.resize(column + 1, Block::noChunk);
    if (cell.isShownScaled) {
        const auto [last, isFirst] = m_lastScaledRows.try_emplace(column, row());
        if (std::exchange(last->second, row()) + 1 < row() || isFirst)
            noteFlaw({row(), column}, Flaw::ShownScaled);
    }
    if (m_sparse)
        m_sparse->add(column, m_block.rowCount, cell);
    else
        addToColumn(column, cell);
    int& filled = m_block.filled[column];
    if (filled == Block::noChunk) {
        filled = 0;
        ++m_chunkCount;
    }
    m_blockBytes += cell.text.size();
    if (!isBlank(cell.text)) {
        m_hasValue = true;
        filled += m_isComment ? 0 : 1;
    }
}

void GridBuilder::addToColumn(int column, CellText cell)
{
    if (column >= std::ssize(m_columns))
        m_columns.resize(column + 1);
    TextColumn& cells = m_columns[column];
    if (cells.size() == 0 && !m_grid.blocks.empty() && m_grid.blocks.back().hasChunk(column))
        cells.reserve(m_grid.blocks.back().rowCount,
                      m_grid.blocks.back().filled[column] * std::min<size_t>(cell.text.size() + 2, 16));
    cells.padTo(m_block.rowCount);
    cells.append(cell);
}

void GridBuilder::setCells(std::span<const std::string_view> cells)
{
    const size_t row = m_block.rowCount;
    const size_t known = m_isComment ? 0 : m_columns.size();
    size_t bytes = 0;
    for (size_t column = 0; column < cells.size(); ++column) {
        const std::string_view& text = cells[column];
        // The usual cell follows another in its column, and starts with something visible.
        if (column < known && row > 0 && m_columns[column].size() == row && !text.empty() &&
            text.size() <= limits::cellBytes && text.front() > ' ' && text.front() < 0x7f) {
            m_columns[column].append(text);
            ++m_block.filled[column];
            bytes += text.size();
        } else {
            setCell(static_cast<int>(column), {text});
        }
    }
    m_blockBytes += bytes;
    m_hasValue |= bytes > 0;
}

void GridBuilder::hideColumns(int64_t first, int64_t count)
{
    addAside({Aside::Kind::HiddenColumns, {.firstColumn = first, .endColumn = std::min(first + count, Area::open)}});
}

void GridBuilder::addComment(CellPosition cell, std::string_view text)
{
    constexpr qsizetype mostCharacters = 300;
    addAside({Aside::Kind::Comment,
              {cell.row, cell.row + 1, cell.column, cell.column + 1},
              toQString(text).simplified().left(mostCharacters)});
}

void GridBuilder::addTextBox(std::string_view text)
{
    constexpr qsizetype mostCharacters = 1000;
    if (const QString words = toQString(text).simplified(); !words.isEmpty())
        addAside({Aside::Kind::TextBox, {0, 1, 0, 1}, words.left(mostCharacters)});
}

void GridBuilder::addAside(Aside aside)
{
    constexpr size_t mostAsides = 2000;
    if (m_grid.asides.size() < mostAsides && aside.area.firstColumn >= 0 && aside.area.firstColumn < limits::columns)
        m_grid.asides.push_back(std::move(aside));
}

void GridBuilder::setRowOrigin(std::string_view origin)
{
    m_blockBytes += origin.size();
    if (m_sparse)
        return m_sparse->add(originColumn, m_block.rowCount, {origin});
    m_rowOrigins.padTo(m_block.rowCount);
    m_rowOrigins.append(origin);
}

Status GridBuilder::endRow()
{
    if (row() >= limits::rows)
        refuse(0, tr("The sheet has more than %1 rows, which is the limit.").arg(grouped(limits::rows)));
    if (!m_refusal)
        return m_refusal;
    if (!m_hasValue || m_isComment)
        m_block.idleRows.set(m_block.rowCount);
    m_hasValue = m_isComment = false;
    ++m_grid.rowCount;
    ++m_block.rowCount;
    if (m_block.rowCount == Block::mostRows || m_blockBytes >= blockBytes ||
        m_chunkCount * m_block.rowCount >= blockCells)
        return endBlock();
    return {};
}

Status GridBuilder::endBlock()
{
    for (TextColumn& column : m_columns)
        if (column.size() > 0)
            column.padTo(m_block.rowCount);
    if (m_rowOrigins.size() > 0)
        m_rowOrigins.padTo(m_block.rowCount);
    std::optional<SparseCells> sparse = std::exchange(m_sparse, std::nullopt);
    if (isNearlyEmpty(m_block, m_chunkCount)) {
        m_sparse.emplace();
        if (!sparse) {
            sparse.emplace().addAll(originColumn, std::exchange(m_rowOrigins, {}));
            for (int column = 0; column < std::ssize(m_columns); ++column)
                sparse->addAll(column, m_columns[column]);
            m_columns.clear();
        }
    }
    const int index = static_cast<int>(m_grid.blocks.size());
    m_grid.blocks.push_back(std::exchange(m_block, Block{.firstRow = row()}));
    m_blockBytes = m_chunkCount = 0;
    return sparse ? m_sink.takeSparse(m_grid.id, index, *sparse)
                  : m_sink.take(m_grid.id, index, std::exchange(m_columns, {}), std::exchange(m_rowOrigins, {}));
}

void GridBuilder::refuse(int column, const QString& cause)
{
    if (m_refusal)
        m_refusal = fail(cause, tr("Check the delimiter and the line ends, or split the file."), {},
                         tr("cell %1").arg(toQString(cellName({row(), column}))));
}

} // namespace cupel
