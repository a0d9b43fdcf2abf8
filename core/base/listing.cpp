#include "core/base/listing.h"

#include <algorithm>
#include <numeric>

namespace cupel {
namespace {

class HeldListing : public Listing {
public:
    HeldListing(QStringList headings, std::vector<HeldRow> rows)
        : m_headings(std::move(headings)), m_rows(std::move(rows))
    {
    }

    QStringList headings() const override { return m_headings; }
    int64_t rowCount() const override { return std::ssize(m_rows); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        TextColumn cells;
        for (const int64_t row : rows)
            cells.append(m_rows[row].cells.value(column).toStdString());
        return cells;
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks(rows.size());
        for (size_t i = 0; i < rows.size(); ++i) {
            const HeldRow& row = m_rows[rows[i]];
            marks[i] = row.marks.contains(column) ? row.marks.at(column)
                                                  : CellMark{column == 0 ? row.severity : Severity::Valid};
        }
        return marks;
    }

    Subject subjectAt(CellPosition cell) const override { return m_rows[cell.row].subject; }

private:
    QStringList m_headings;
    std::vector<HeldRow> m_rows;
};

} // namespace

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

ListingPtr listingOf(QStringList headings, std::vector<QStringList> rows)
{
    std::vector<HeldRow> held;
    for (QStringList& cells : rows)
        held.push_back({std::move(cells)});
    return linkedListingOf(std::move(headings), std::move(held));
}

ListingPtr linkedListingOf(QStringList headings, std::vector<HeldRow> rows)
{
    return std::make_shared<HeldListing>(std::move(headings), std::move(rows));
}

} // namespace cupel
