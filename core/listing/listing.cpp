#include "core/listing/listing.h"
#include <numeric>

namespace cupel {
namespace {

class HeldListing : public Listing {
public:
    HeldListing(TypedColumns columns, std::vector<HeldRow> rows)
        : m_columns(std::move(columns)), m_rows(std::move(rows))
    {
    }

    TypedColumns columns() const override { return m_columns; }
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
    TypedColumns m_columns;
    std::vector<HeldRow> m_rows;
};

} // namespace

Result<std::vector<TextColumn>> Listing::readAll(Rows rows, std::span<const int> columns) const
{
    std::vector<TextColumn> all;
    for (const int column : columns) {
        CUPEL_ASSIGN(all.emplace_back(), read(rows, column));
    }
    return all;
}

QStringList Listing::headings() const
{
    return namesOf(columns());
}

ListingPtr listingOf(TypedColumns columns, std::vector<QStringList> rows)
{
    std::vector<HeldRow> held;
    for (QStringList& cells : rows)
        held.push_back({std::move(cells)});
    return linkedListingOf(std::move(columns), std::move(held));
}

ListingPtr linkedListingOf(TypedColumns columns, std::vector<HeldRow> rows)
{
    return std::make_shared<HeldListing>(std::move(columns), std::move(rows));
}

ListingPtr withColumnsFirst(ListingPtr rows, const QStringList& names)
{
    struct Reordered : Listing {
        TypedColumns columns() const override { return typed; }
        int64_t rowCount() const override { return plain->rowCount(); }
        Result<TextColumn> read(Rows some, int column) const override { return plain->read(some, order[column]); }
        Result<std::vector<CellMark>> marks(Rows some, int column) const override
        {
            return plain->marks(some, order[column]);
        }
        Subject subjectAt(CellPosition cell) const override { return plain->subjectAt({cell.row, order[cell.column]}); }

        ListingPtr plain;
        std::vector<int> order;
        TypedColumns typed;
    };
    const TypedColumns all = rows->columns();
    auto listing = std::make_shared<Reordered>();
    listing->plain = std::move(rows);
    listing->order.resize(all.size());
    std::iota(listing->order.begin(), listing->order.end(), 0);
    std::ranges::stable_sort(listing->order, {},
                             [&](int column) { return static_cast<size_t>(names.indexOf(all[column].name)); });
    for (const int column : listing->order)
        listing->typed.push_back(all[column]);
    return listing;
}

ListingPtr decorated(ListingPtr rows, std::function<CellMark(CellPosition)> markAt,
                     std::function<Subject(CellPosition)> subjectAt)
{
    struct Decorated : Listing {
        TypedColumns columns() const override { return plain->columns(); }
        int64_t rowCount() const override { return plain->rowCount(); }
        Result<TextColumn> read(Rows some, int column) const override { return plain->read(some, column); }
        Result<std::vector<CellMark>> marks(Rows some, int column) const override
        {
            std::vector<CellMark> all;
            for (const int64_t row : some)
                all.push_back(markOf({row, column}));
            return all;
        }
        Subject subjectAt(CellPosition cell) const override
        {
            return subjectOf ? subjectOf(cell) : plain->subjectAt(cell);
        }

        ListingPtr plain;
        std::function<CellMark(CellPosition)> markOf;
        std::function<Subject(CellPosition)> subjectOf;
    };
    auto listing = std::make_shared<Decorated>();
    listing->plain = std::move(rows);
    listing->markOf = std::move(markAt);
    listing->subjectOf = std::move(subjectAt);
    return listing;
}

} // namespace cupel
