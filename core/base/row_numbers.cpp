#include "core/base/row_numbers.h"

#include <algorithm>
#include <numeric>

namespace cupel {

std::vector<int64_t> rowRange(int64_t first, int64_t end)
{
    std::vector<int64_t> rows(std::max<int64_t>(0, end - first));
    std::iota(rows.begin(), rows.end(), first);
    return rows;
}

Result<TextColumn> readAscending(Rows rows, const std::function<Result<TextColumn>(Rows)>& read)
{
    if (std::ranges::is_sorted(rows))
        return read(rows);
    std::vector<std::pair<int64_t, size_t>> order(rows.size());
    for (size_t i = 0; i < rows.size(); ++i)
        order[i] = {rows[i], i};
    std::ranges::sort(order);
    std::vector<int64_t> ascending(rows.size());
    std::vector<size_t> placeOf(rows.size());
    for (size_t place = 0; place < order.size(); ++place) {
        ascending[place] = order[place].first;
        placeOf[order[place].second] = place;
    }
    CUPEL_ASSIGN(const TextColumn sorted, read(ascending));
    TextColumn cells;
    for (const size_t place : placeOf)
        cells.append(sorted.cell(place));
    return cells;
}

} // namespace cupel
