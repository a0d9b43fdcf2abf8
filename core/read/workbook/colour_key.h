#pragma once

#include "core/read/grid.h"

#include <map>
#include <optional>

namespace cupel {

/// Finds the fills that a sheet explains, and the cells that have them. A key is an empty filled cell with words after
/// it, or filled words that stand alone, well below the last number with that fill.
class ColourKey {
public:
    /// Cells come in reading order. Fill 0 is none. `words` is empty for a number.
    void add(CellPosition cell, int fill, bool hasValue, std::string_view words);

    std::vector<Aside> asides() const;

private:
    struct Cell {
        CellPosition position{-1, -1};
        int fill = 0;
        bool hasValue = false;
        /// Nothing that has a value or a fill is just before it.
        bool isFirst = false;
    };
    struct Use {
        /// The first few.
        std::vector<CellPosition> cells;
        int64_t lastRow = 0;
        bool hasNumber = false;
        QString besideSwatch;
        QString lastAlone;
    };

    Cell m_last;
    std::map<int, Use> m_uses;
};

} // namespace cupel
