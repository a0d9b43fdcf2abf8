#include "core/read/shape/cell_path.h"

#include <algorithm>
#include <numeric>

namespace cupel {

void CellPath::set(int64_t row, Spot spot, int64_t count)
{
    if (!spot.exists() || count <= 0)
        return;
    if (Stretch* last = m_stretches.empty() ? nullptr : &m_stretches.back();
        last && last->firstRow + last->count == row && last->lane == spot.lane) {
        const int64_t step = spot.line - last->lastLine();
        if (step >= 0 && (last->count == 1 || step == last->stride) && (step == 0 || count == 1)) {
            last->stride = static_cast<int>(step);
            last->count += static_cast<int>(count);
            return;
        }
    }
    m_stretches.push_back(
        {static_cast<int>(row), static_cast<int>(count), static_cast<int>(spot.line), static_cast<int>(spot.lane), 0});
}

void CellPath::finish()
{
    m_stretches.shrink_to_fit();
    m_byCell.resize(m_stretches.size());
    std::iota(m_byCell.begin(), m_byCell.end(), 0);
    const auto cellOf = [&](int index) { return std::pair(m_stretches[index].lane, m_stretches[index].line); };
    if (!std::ranges::is_sorted(m_byCell, {}, cellOf))
        std::ranges::stable_sort(m_byCell, {}, cellOf);
    for (const int index : m_byCell)
        if (m_lanes.empty() || m_lanes.back() != m_stretches[index].lane)
            m_lanes.push_back(m_stretches[index].lane);
}

Spot CellPath::at(int64_t row, std::size_t& hint) const
{
    const auto holds = [&](std::size_t index) {
        return index < m_stretches.size() && row >= m_stretches[index].firstRow &&
               row < m_stretches[index].firstRow + m_stretches[index].count;
    };
    if (!holds(hint))
        ++hint;
    if (!holds(hint)) {
        hint = std::ranges::upper_bound(m_stretches, row, {}, &Stretch::firstRow) - m_stretches.begin() - 1;
        if (!holds(hint))
            return {};
    }
    const Stretch& stretch = m_stretches[hint];
    return {stretch.line + (row - stretch.firstRow) * stretch.stride, stretch.lane};
}

std::vector<int64_t> CellPath::rowsAt(Spot spot, std::size_t most) const
{
    const auto endOf = [&](int index) {
        return std::pair<int64_t, int64_t>(m_stretches[index].lane, m_stretches[index].lastLine());
    };
    std::vector<int64_t> rows;
    for (auto index = std::ranges::lower_bound(m_byCell, std::pair(spot.lane, spot.line), {}, endOf);
         index != m_byCell.end() && rows.size() < most; ++index) {
        const Stretch& stretch = m_stretches[*index];
        if (stretch.lane != spot.lane || stretch.line > spot.line)
            break;
        for (int step = 0; stretch.stride == 0 && step < stretch.count && rows.size() < most; ++step)
            rows.push_back(stretch.firstRow + step);
        if (stretch.stride > 0 && (spot.line - stretch.line) % stretch.stride == 0)
            rows.push_back(stretch.firstRow + (spot.line - stretch.line) / stretch.stride);
    }
    return rows;
}

} // namespace cupel
