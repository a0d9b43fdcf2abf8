#pragma once

#include "core/read/grid.h"

#include <map>
#include <optional>

namespace cupel {

/// Finds the fills that a sheet explains, and the cells that have them. A key is an empty filled cell with words after
/// it, or filled words that stand alone, well below or beside the numbers with that fill.
class ColourKey {
public:
    /// Cells come in reading order. Fill 0 is none. `words` is empty for a number.
    void add(CellPosition cell, int fill, bool hasValue, std::string_view words);

    std::vector<Aside> asides() const;

private:
    static constexpr CellPosition none{-1, -1};

    struct Cell {
        CellPosition position = none;
        int fill = 0;
        bool hasValue = false;
        /// Nothing that has a value or a fill is just before it.
        bool isFirst = false;
    };
    struct Use {
        /// The first few.
        std::vector<CellPosition> cells;
        /// The greatest row and column of all.
        CellPosition farthest;
        bool hasNumber = false;
        QString besideSwatch;
        /// The last words that have nothing on either side.
        CellPosition lone = none;
        QString loneWords;
        /// Words with nothing before them, until it is known what follows.
        CellPosition next = none;
        QString nextWords;

        void add(CellPosition cell);
        /// Nothing has followed `next`.
        void settle();
        QString key() const;
    };

    Cell m_last;
    std::map<int, Use> m_uses;
};

} // namespace cupel
