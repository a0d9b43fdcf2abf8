#pragma once

#include "core/base/text_column.h"

namespace cupel {

/// The cells of a block that is nearly empty, without the empty ones.
class SparseCells {
public:
    /// The rows of a column must ascend. The first column is originColumn.
    void add(int column, int row, CellText cell);
    void addAll(int column, const TextColumn& cells);
    bool isEmpty() const { return m_places.empty(); }

    /// Two columns with a cell for each: its place as four bytes, ascending, and its text.
    std::vector<TextColumn> sorted() const;

private:
    std::vector<uint32_t> m_places;
    TextColumn m_texts;
};

/// One column of what sorted() gave, with its empty cells. It has no cells at all if it is not there, or is damaged.
TextColumn columnAmong(const std::vector<TextColumn>& sorted, int column, int rowCount);

} // namespace cupel
