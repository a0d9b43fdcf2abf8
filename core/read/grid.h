#pragma once

#include "core/base/bitmap.h"
#include "core/base/position.h"
#include "core/read/pdf/page_place.h"

#include <QString>

#include <algorithm>
#include <vector>

namespace cupel {

/// A run of a grid's rows. Each of its columns is stored as one chunk.
struct Block {
    static constexpr int mostRows = 8192;
    static constexpr int noChunk = -1;

    int64_t firstRow = 0;
    int rowCount = 0;
    /// Per column, how many cells hold more than spaces; noChunk where all are empty.
    std::vector<int> filled;
    /// The rows, from the block's first, that are never records: blank rows and comment lines.
    Bitmap idleRows;

    bool hasChunk(int column) const { return column < std::ssize(filled) && filled[column] != noChunk; }
};

/// Damage that a reader found in a cell and read past. The numbers are stored in project files.
enum class Flaw : uint8_t {
    StrayQuote = 1,
    UnclosedQuote = 2,
    /// Broken quoting in a row that also has an unusual number of cells, which may thus be in the wrong columns.
    ShiftedRow = 3,
    /// A quoted cell of several lines, each of which would be a whole row.
    SpansRows = 4,
    /// More or fewer cells than the rows around it, in a table that is otherwise regular.
    OddWidth = 5,
    /// A workbook's row that holds something and is hidden, filtered out or of no height.
    HiddenRow = 6,
    /// No damage: the first cell of a run in its column that a number format shows in thousands or millions.
    ShownScaled = 7,
};

struct GridFlaw {
    CellPosition cell;
    Flaw flaw = Flaw::StrayQuote;
};

/// What a workbook says of some cells, apart from their text.
struct Aside {
    /// The numbers are stored in project files.
    enum class Kind : uint8_t {
        HiddenColumns = 1,
        Comment = 2,
        /// One that may strike a value out, or show it with other words.
        ConditionalFormat = 3,
        HiddenSheet = 4,
        /// Words that float over the sheet, in no cell.
        TextBox = 5,
        // What a PDF has that is in no cell. The text names the pages.
        PicturePage = 6,
        OcrText = 7,
        StrayNumbers = 8,
        UndecodedText = 9,
        /// A fill that a key in the sheet explains. The text is that of the key.
        KeyedColour = 10,
    };

    Kind kind = Kind::Comment;
    Area area;
    /// A comment's, where the format gives it.
    QString text;
};

/// How to name a cell's place in a file that has no cells. Take the origin of its row, such as `/lab/sample[3]`,
/// drop `stepsUp` of its `/` steps from the end, and add `suffix`, such as `/ph`.
struct ColumnOrigin {
    int stepsUp = 0;
    QString suffix;
};

/// The column number under which the origins of a grid's rows are stored.
constexpr int originColumn = -1;

/// The shape of one sheet. Its cells are in chunks.
struct Grid {
    int64_t id = 0;
    QString sheet;
    int64_t rowCount = 0;
    int columnCount = 0;
    std::vector<Block> blocks;
    std::vector<GridFlaw> flaws;
    std::vector<Area> merges;
    std::vector<Aside> asides;
    /// Empty unless the rows have origins.
    std::vector<ColumnOrigin> origins;
    /// Empty unless it is of a PDF. Then its rows have origins, which placeInRow() reads.
    std::vector<PagePart> pageParts;
    /// The format names its columns, and the reader wrote those names as the first row.
    bool hasOwnHeader = false;

    bool hasOrigins() const { return !origins.empty() || !pageParts.empty(); }

    int blockOf(int64_t row) const
    {
        return static_cast<int>(std::ranges::upper_bound(blocks, row, {}, &Block::firstRow) - blocks.begin()) - 1;
    }

    bool isIdle(int64_t row) const
    {
        const int index = blockOf(row);
        return index >= 0 && blocks[index].idleRows.test(row - blocks[index].firstRow);
    }
};

} // namespace cupel
