#pragma once

#include "core/read/shape/arrangement.h"

namespace cupel {

struct RepeatedBlock {
    int64_t headerLine = 0;
    int64_t unitLine = Layout::noLine;
    /// The lines that may be its records.
    int64_t firstLine = 0;
    int64_t endLine = 0;
    int64_t firstLane = 0;
    int64_t endLane = 0;
    /// It has no fields or titles, so it goes on where the one before it left off.
    bool isContinuation = false;
};

/// A value that blocks have of their own.
struct BlockField {
    QString name;
    /// Empty for a title.
    std::string label;
    /// Its rows are the blocks.
    CellPath cells;
    /// Some block other than the first has it, and it is no page number.
    bool isOfBlocks = false;
    bool varies = false;
};

struct Blocks {
    /// In reading order. There is at least one.
    std::vector<RepeatedBlock> blocks;
    std::vector<BlockField> fields;
    /// How many lanes a block's header spans.
    int64_t width = 0;

    bool areSideBySide() const
    {
        return std::ranges::any_of(
            blocks, [&](const RepeatedBlock& block) { return block.firstLane != blocks.front().firstLane; });
    }
};

/// The layout's header with all its repeats, whether or not its shape has blocks.
Blocks findBlocks(const SheetView& sheet, const Layout& layout);

/// The table as its only block.
Blocks wholeTable(const SheetView& sheet, const Layout& layout);

/// Where tables with other headers start among or after the blocks.
std::vector<int64_t> otherTablesAmong(const SheetView& sheet, const Layout& layout, const Blocks& found);

} // namespace cupel
