#include "core/read/sparse_cells.h"

#include "core/base/counting_sort.h"
#include "core/read/grid.h"

#include <QtEndian>

#include <array>
#include <numeric>

namespace cupel {
namespace {

uint32_t placeInBlock(int column, int row)
{
    return static_cast<uint32_t>((column - originColumn) * Block::mostRows + row);
}

} // namespace

void SparseCells::add(int column, int row, CellText cell)
{
    m_places.push_back(placeInBlock(column, row));
    m_texts.append(cell);
}

void SparseCells::addAll(int column, const TextColumn& cells)
{
    for (size_t row = 0; row < cells.size(); ++row)
        if (!cells[row].empty())
            add(column, static_cast<int>(row), cells.cell(row));
}

std::vector<TextColumn> SparseCells::sorted() const
{
    // Within a column, the rows ascend as they came.
    const size_t columnCount = m_places.empty() ? 0 : std::ranges::max(m_places) / Block::mostRows + 1;
    const auto columnOf = [this](size_t index) { return m_places[index] / Block::mostRows; };
    std::vector<TextColumn> columns(2);
    std::array<char, sizeof(uint32_t)> place{};
    for (const uint32_t index : sortByGroup<uint32_t>(m_places.size(), columnCount, columnOf).numbers) {
        qToBigEndian(m_places[index], place.data());
        columns[0].append(std::string_view(place.data(), place.size()));
        columns[1].append(m_texts.cell(index));
    }
    return columns;
}

TextColumn columnAmong(const std::vector<TextColumn>& sorted, int column, int rowCount)
{
    if (sorted.size() != 2 || sorted[0].bytes().size() != sorted[1].size() * sizeof(uint32_t))
        return {};
    const auto placeAt = [places = sorted[0].bytes()](size_t index) {
        return qFromBigEndian<uint32_t>(places.data() + index * sizeof(uint32_t));
    };
    const uint32_t first = placeInBlock(column, 0);
    size_t index = 0;
    for (size_t end = sorted[1].size(); index < end;)
        if (const size_t middle = std::midpoint(index, end); placeAt(middle) < first)
            index = middle + 1;
        else
            end = middle;
    TextColumn cells;
    for (; index < sorted[1].size() && placeAt(index) < first + rowCount; ++index) {
        if (placeAt(index) < first + cells.size())
            return {};
        cells.padTo(placeAt(index) - first);
        cells.append(sorted[1].cell(index));
    }
    if (cells.size() > 0)
        cells.padTo(rowCount);
    return cells;
}

} // namespace cupel
