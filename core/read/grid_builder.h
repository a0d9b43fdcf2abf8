#pragma once

#include "core/base/result.h"
#include "core/base/text_column.h"
#include "core/read/grid.h"
#include "core/read/limits.h"
#include "core/read/sparse_cells.h"

#include <limits>
#include <map>

namespace cupel {

/// Takes the cells of grids as they are read.
class BlockSink {
public:
    virtual ~BlockSink() = default;
    virtual int64_t newGridId() = 0;

    /// A column of no cells has no chunk. Failing stops the reader, which is also how a read is cancelled.
    virtual Status take(int64_t gridId, int block, std::vector<TextColumn> columns, TextColumn rowOrigins) = 0;
    /// The same for a block that is nearly empty.
    virtual Status takeSparse(int64_t gridId, int block, const SparseCells& cells) = 0;
};

/// What every reader writes to: cells row by row, which leave as blocks of columns.
class GridBuilder {
public:
    static constexpr int64_t allRows = std::numeric_limits<int64_t>::max();

    /// A preview sets `rowLimit`; readers stop a sheet when wantsRows() turns false.
    explicit GridBuilder(BlockSink& sink, int64_t rowLimit = allRows) : m_sink(sink), m_rowLimit(rowLimit) {}

    void beginSheet(const QString& name);
    Status endSheet();

    /// Columns must ascend within a row. A cell past a limit fails the row's endRow().
    void setCell(int column, CellText cell);
    /// All of a row, as text.
    void setCells(std::span<const std::string_view> cells);
    /// For any row of the current sheet. A row keeps only the first flaw that is noted for it.
    void noteFlaw(CellPosition cell, Flaw flaw) { m_grid.flaws.push_back({cell, flaw}); }

    /// Where the current row is in the file; see ColumnOrigin.
    void setRowOrigin(std::string_view origin);

    // These describe the current sheet, and may come at any time before endSheet().
    void setColumnOrigins(std::vector<ColumnOrigin> origins) { m_grid.origins = std::move(origins); }
    void addMerge(const Area& area) { m_grid.merges.push_back(area); }
    void addPagePart(PagePart part) { m_grid.pageParts.push_back(std::move(part)); }
    void markOwnHeader() { m_grid.hasOwnHeader = true; }
    void hideColumns(int64_t first, int64_t count);
    void addComment(CellPosition cell, std::string_view text);
    void hideSheet() { addAside({Aside::Kind::HiddenSheet, {.endColumn = limits::columns}}); }
    void addTextBox(std::string_view text);
    void addAside(Aside aside);

    /// Keeps the current row in the grid and out of the records.
    void markComment() { m_isComment = true; }
    Status endRow();

    /// The current row, from 0.
    int64_t row() const { return m_grid.rowCount; }
    bool wantsRows() const { return row() < m_rowLimit; }

    bool isPreview() const { return m_rowLimit != allRows; }

    std::vector<Grid> takeGrids() { return std::move(m_grids); }

private:
    Status endBlock();
    void addToColumn(int column, CellText cell);
    void refuse(int column, const QString& cause);

    BlockSink& m_sink;
    int64_t m_rowLimit;
    std::vector<Grid> m_grids;
    Grid m_grid;
    Block m_block;
    std::vector<TextColumn> m_columns;
    TextColumn m_rowOrigins;
    /// In the place of those two, after a block that was nearly empty.
    std::optional<SparseCells> m_sparse;
    size_t m_blockBytes = 0;
    size_t m_chunkCount = 0;
    bool m_hasValue = false;
    bool m_isComment = false;
    Status m_refusal;
    /// By column.
    std::map<int, int64_t> m_lastScaledRows;
};

} // namespace cupel
