#include "core/view/sort_filter.h"

#include "core/base/interner.h"
#include "core/base/text.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <numeric>

namespace cupel {
namespace {

constexpr int64_t rowsPerBatch = 32'768;

class Subset : public Listing {
public:
    Subset(ListingPtr whole, std::vector<uint32_t> rows) : m_whole(std::move(whole)), m_rows(std::move(rows)) {}

    TypedColumns columns() const override { return m_whole->columns(); }
    int64_t rowCount() const override { return std::ssize(m_rows); }
    int64_t rowNumber(int64_t row) const override { return m_whole->rowNumber(m_rows[row]); }
    Subject subjectAt(CellPosition cell) const override { return m_whole->subjectAt({m_rows[cell.row], cell.column}); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        return readAscending(inWhole(rows), [&](Rows ascending) { return m_whole->read(ascending, column); });
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        return m_whole->marks(inWhole(rows), column);
    }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        const std::optional<CellPosition> cell = m_whole->locate(subject);
        const auto row = cell ? std::ranges::find(m_rows, cell->row) : m_rows.end();
        return cell && row != m_rows.end() ? std::optional(CellPosition{row - m_rows.begin(), cell->column})
                                           : std::nullopt;
    }

private:
    std::vector<int64_t> inWhole(Rows rows) const
    {
        std::vector<int64_t> mapped(rows.size());
        std::ranges::transform(rows, mapped.begin(), [this](int64_t row) { return m_rows[row]; });
        return mapped;
    }

    ListingPtr m_whole;
    std::vector<uint32_t> m_rows;
};

class Matcher {
public:
    Matcher(const Listing& listing, const Filter& filter)
        : m_listing(listing), m_filter(filter), m_utf8(filter.text.toStdString()), m_isAscii(isAscii(m_utf8)),
          m_hasNoCase(m_isAscii && !m_utf8.empty() && std::ranges::none_of(m_utf8, isLetter)),
          m_width(static_cast<int>(listing.headings().size()))
    {
    }

    /// Calls `visit(i, column)` for each matching cell of `rows[i]`, column by column.
    template <class Visit>
    Status scan(Rows rows, const Visit& visit) const
    {
        for (int column = 0; column < m_width; ++column) {
            if (m_filter.column >= 0 && column != m_filter.column)
                continue;
            CUPEL_ASSIGN(const TextColumn cells, m_listing.read(rows, column));
            if (m_hasNoCase && !m_filter.isExact) {
                searchAtOnce(cells, [&](size_t i) { visit(i, column); });
                continue;
            }
            bool isMatch = false;
            for (size_t i = 0; i < rows.size(); ++i) {
                if (i == 0 || cells[i] != cells[i - 1])
                    isMatch = matches(cells[i]);
                if (isMatch)
                    visit(i, column);
            }
        }
        return {};
    }

private:
    /// Looks through the cells end to end, which is far quicker than one by one.
    template <class Visit>
    void searchAtOnce(const TextColumn& cells, const Visit& visit) const
    {
        const std::string_view bytes = cells.bytes();
        const auto endOf = [&](size_t i) {
            return static_cast<size_t>(cells[i].data() + cells[i].size() - bytes.data());
        };
        size_t cell = 0;
        for (size_t at = bytes.find(m_utf8); at != std::string_view::npos;) {
            while (endOf(cell) <= at)
                ++cell;
            if (at + m_utf8.size() <= endOf(cell))
                visit(cell);
            at = bytes.find(m_utf8, endOf(cell));
        }
    }

    bool matches(std::string_view cell) const
    {
        if (m_filter.isExact)
            return cell == m_utf8;
        if (m_isAscii)
            return std::search(cell.begin(), cell.end(), m_utf8.begin(), m_utf8.end(),
                               [](char a, char b) { return lowerAscii(a) == lowerAscii(b); }) != cell.end();
        return toQString(cell).contains(m_filter.text, Qt::CaseInsensitive);
    }

    const Listing& m_listing;
    Filter m_filter;
    std::string m_utf8;
    bool m_isAscii;
    bool m_hasNoCase;
    int m_width;
};

Result<ListingPtr> filtered(const ListingPtr& listing, const Filter& filter, Job& job)
{
    const Matcher matcher(*listing, filter);
    std::vector<Bitmap> batches((listing->rowCount() + rowsPerBatch - 1) / rowsPerBatch);
    job.begin(std::ssize(batches));
    CUPEL_TRY(parallelFor(batches.size(), [&](size_t batch) -> Status {
        CUPEL_TRY(job.failIfCancelled());
        job.advance(1);
        const int64_t first = static_cast<int64_t>(batch) * rowsPerBatch;
        return matcher.scan(rowRange(first, std::min(listing->rowCount(), first + rowsPerBatch)),
                            [&](size_t i, int) { batches[batch].set(i); });
    }));
    std::vector<uint32_t> rows;
    for (int64_t batch = 0; batch < std::ssize(batches); ++batch)
        batches[batch].forEach([&](int64_t i) { rows.push_back(batch * rowsPerBatch + i); });
    return subsetOf(listing, std::move(rows));
}

/// NaN for what is not a number. A limit such as <0.5 sorts with its number.
double numberIn(std::string_view text)
{
    text = trimmed(text);
    text.remove_prefix(std::min(text.size(), text.find_first_not_of("<>=")));
    double number = NAN;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? number : NAN;
}

/// The ids of the distinct values, in sorted order.
Result<std::vector<uint32_t>> orderOf(const Interner& values, bool isDescending, const Job& job)
{
    std::vector<double> numbers(values.size());
    std::vector<uint32_t> order(values.size());
    for (uint32_t id = 0; id < values.size(); ++id) {
        CUPEL_TRY(id % rowsPerBatch == 0 ? job.failIfCancelled() : Status());
        numbers[id] = numberIn(values[id]);
        order[id] = id;
    }
    const auto isBefore = [&](uint32_t a, uint32_t b) {
        if (values[a].empty() || values[b].empty())
            return !values[a].empty();
        if (isDescending)
            std::swap(a, b);
        if (!std::isnan(numbers[a]) || !std::isnan(numbers[b]))
            return !std::isnan(numbers[a]) && (std::isnan(numbers[b]) || numbers[a] < numbers[b]);
        const auto letter = [](char c) { return static_cast<unsigned char>(lowerAscii(c)); };
        return std::ranges::lexicographical_compare(values[a], values[b], {}, letter, letter);
    };
    // A merge sort by hand, so that it uses both cores and can be cancelled between its steps.
    for (size_t width = rowsPerBatch; width == rowsPerBatch || width / 2 < order.size(); width *= 2) {
        CUPEL_TRY(parallelFor((order.size() + width - 1) / width, [&](size_t part) {
            const auto at = [&](size_t offset) {
                return order.begin() + static_cast<std::ptrdiff_t>(std::min(order.size(), part * width + offset));
            };
            if (width == rowsPerBatch && !std::is_sorted(at(0), at(width), isBefore))
                std::stable_sort(at(0), at(width), isBefore);
            else if (width > rowsPerBatch && at(width / 2) != at(width) &&
                     isBefore(*at(width / 2), *(at(width / 2) - 1)))
                std::inplace_merge(at(0), at(width / 2), at(width), isBefore);
            return job.failIfCancelled();
        }));
    }
    return order;
}

/// Only the distinct values are compared. The rows are then placed by counting.
Result<ListingPtr> sorted(const ListingPtr& listing, Sorting sorting, Job& job)
{
    Interner values;
    std::vector<uint32_t> ids;
    ids.reserve(listing->rowCount());
    job.begin(listing->rowCount());
    for (int64_t first = 0; first < listing->rowCount(); first += rowsPerBatch) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(
            const TextColumn cells,
            listing->read(rowRange(first, std::min(listing->rowCount(), first + rowsPerBatch)), sorting.column));
        values.internAll(cells, ids);
        job.advance(rowsPerBatch);
    }
    std::vector<uint32_t> next(values.size());
    for (const uint32_t id : ids)
        ++next[id];
    uint32_t place = 0;
    CUPEL_ASSIGN(const std::vector<uint32_t> order, orderOf(values, sorting.isDescending, job));
    for (const uint32_t id : order)
        place += std::exchange(next[id], place);
    std::vector<uint32_t> rows(ids.size());
    for (uint32_t row = 0; row < ids.size(); ++row)
        rows[next[ids[row]]++] = row;
    return subsetOf(listing, std::move(rows));
}

} // namespace

Result<ListingPtr> viewOf(const ListingPtr& listing, const Filter& filter, Sorting sorting, Job& job)
{
    const bool isSorted = sorting.column >= 0 && sorting.column < listing->headings().size();
    if ((filter.isSet() || isSorted) && listing->rowCount() >= std::numeric_limits<uint32_t>::max())
        return fail(tr("More than four billion rows cannot be filtered or sorted."),
                    tr("Select a vendor or a file first."));
    ListingPtr view = listing;
    if (!filter.conditions.empty()) {
        CUPEL_ASSIGN(std::vector<uint32_t> rows, rowsMeeting(*listing, filter.conditions, job));
        view = subsetOf(listing, std::move(rows));
    }
    CUPEL_ASSIGN(view, filter.hasText() ? filtered(view, filter, job) : view);
    return isSorted ? sorted(view, sorting, job) : view;
}

ListingPtr subsetOf(ListingPtr listing, std::vector<uint32_t> rows)
{
    return std::make_shared<Subset>(std::move(listing), std::move(rows));
}

Result<std::optional<CellPosition>> findNext(const Listing& listing, const Filter& filter, CellPosition after, Job& job)
{
    const Matcher matcher(listing, filter);
    const int64_t total = listing.rowCount();
    job.begin(total);
    // The starting row comes up twice: for the cells after the start, and at the very end for those up to it.
    for (int64_t done = 0, size = 256; done <= total && total > 0;
         done += size, size = std::min(size * 4, rowsPerBatch)) {
        CUPEL_TRY(job.failIfCancelled());
        std::vector<int64_t> rows = rowRange(done, std::min(total + 1, done + size));
        for (int64_t& row : rows)
            row = (after.row + row) % total;
        std::optional<std::pair<size_t, int>> first;
        CUPEL_TRY(matcher.scan(rows, [&](size_t i, int column) {
            if ((done > 0 || i > 0 || column > after.column) && (!first || i < first->first))
                first = {i, column};
        }));
        if (first)
            return CellPosition{rows[first->first], first->second};
        job.advance(size);
    }
    return std::nullopt;
}

} // namespace cupel
