#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"

namespace cupel {
namespace {

class LeftOutListing : public Listing {
public:
    LeftOutListing(SilverPtr silver, const Scope& scope) : m_silver(std::move(silver))
    {
        for (const int table : scope) {
            const SilverTable& state = m_silver->tables[table];
            const int64_t start = m_silver->records.start(table);
            (state.deleted | state.filtered).forEach([&](int64_t record) { m_numbers.push_back(start + record); });
            for (int64_t number = start; !state.isCurrent() && number < m_silver->records.start(table + 1); ++number)
                m_numbers.push_back(number);
        }
    }

    TypedColumns columns() const override
    {
        return {common::state, headed("sys_state_reason", "Reason"),
                common::key,   common::vendor,
                common::file,  common::sheet,
                common::record};
    }
    int64_t rowCount() const override { return std::ssize(m_numbers); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        std::vector<int64_t> numbers;
        for (const int64_t row : rows)
            numbers.push_back(m_numbers[row]);
        if (column == Key)
            return m_silver->readKeys(numbers);
        TextColumn cells;
        for (const int64_t number : numbers) {
            const Spans::Place place = m_silver->records.find(number);
            if (column == RowIndex)
                cells.appendNumber(place.offset + 1);
            else
                cells.append(textOf(place, column).toStdString());
        }
        return cells;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        const Spans::Place place = m_silver->records.find(m_numbers[cell.row]);
        return {place.part, place.offset};
    }

private:
    enum { State, Reason, Key, VendorId, FileName, Sheet, RowIndex };

    QString textOf(const Spans::Place& place, int column) const
    {
        const BronzeTable& table = m_silver->bronze->tables[place.part];
        if (column == State)
            return nameOf(m_silver->tables[place.part].fateOf(place.offset));
        if (column == Reason)
            return reasonLeftOut(*m_silver, place.part, place.offset);
        return column == VendorId   ? table.delivery->vendor
               : column == FileName ? table.delivery->fileName
                                    : table.table->grid->sheet;
    }

    SilverPtr m_silver;
    std::vector<uint32_t> m_numbers;
};

} // namespace

ListingPtr leftOutListing(SilverPtr silver, const Scope& scope)
{
    return std::make_shared<LeftOutListing>(std::move(silver), scope);
}

QString nameOf(Fate fate)
{
    static const QStringList names{"in_gold", "superseded", "duplicate", "quarantined", "filtered",
                                   "deleted", "withdrawn",  "replaced",  "unmapped",    "qc_sample"};
    return names[static_cast<int>(fate)];
}

} // namespace cupel
