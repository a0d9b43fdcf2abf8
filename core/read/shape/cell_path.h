#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cupel {

/// A cell by its line and its lane.
struct Spot {
    int64_t line = -1;
    int64_t lane = 0;

    bool exists() const { return line >= 0; }
    bool operator==(const Spot&) const = default;
};

/// A cell, or none, for each row of a shaped table. Rows that share a cell, or step evenly down a lane, cost nothing.
class CellPath {
public:
    /// Rows must ascend, and so must the lines within a lane. Those that are passed over have no cell.
    void set(int64_t row, Spot spot, int64_t count = 1);
    /// Call it after the last set(), for rowsAt() and lanes().
    void finish();

    /// `hint` makes the next row quick to find. It starts as 0.
    Spot at(int64_t row, std::size_t& hint) const;
    Spot at(int64_t row) const
    {
        std::size_t hint = 0;
        return at(row, hint);
    }

    /// Up to `most` of them, ascending.
    std::vector<int64_t> rowsAt(Spot spot, std::size_t most) const;
    const std::vector<int64_t>& lanes() const { return m_lanes; }

    /// Calls `visit(spot, firstRow, rowCount)` for each cell, in the order of the rows, while it returns true.
    template <class Visit>
    void forEach(const Visit& visit) const
    {
        for (const Stretch& stretch : m_stretches)
            for (int step = 0; step < (stretch.stride == 0 ? 1 : stretch.count); ++step)
                if (!visit(Spot{stretch.line + int64_t{step} * stretch.stride, stretch.lane}, stretch.firstRow + step,
                           stretch.stride == 0 ? stretch.count : 1))
                    return;
    }

private:
    struct Stretch {
        int firstRow;
        int count;
        int line;
        int lane;
        int stride;

        int64_t lastLine() const { return line + int64_t{count - 1} * stride; }
    };

    std::vector<Stretch> m_stretches;
    /// Indexes of the stretches, by lane and line.
    std::vector<int> m_byCell;
    std::vector<int64_t> m_lanes;
};

} // namespace cupel
