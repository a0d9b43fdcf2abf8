#include "core/base/text.h"
#include "core/gold/listings.h"
#include "core/gold/provenance.h"

namespace cupel {
namespace {

class GoldListing : public Listing {
public:
    GoldListing(GoldPtr gold, OverlapsPtr overlaps, bool withProvenance)
        : m_gold(std::move(gold)), m_overlaps(std::move(overlaps)), m_withProvenance(withProvenance),
          m_width(static_cast<int>(m_gold->silver().columns.size()))
    {
    }

    QStringList headings() const override
    {
        QStringList names;
        for (const CanonicalColumn* column : m_gold->silver().columns)
            names << column->name;
        for (int column = 0; m_withProvenance && column < m_width; ++column) {
            QString name = names[column] + "_source";
            while (names.contains(name))
                name += '_';
            names << name;
        }
        return names;
    }

    int64_t rowCount() const override { return m_gold->rowCount(); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        if (column < m_width)
            return m_gold->read(rows, column);
        std::vector<int64_t> winners;
        for (const int64_t row : rows)
            winners.push_back(m_gold->winnerOf(row, column - m_width));
        return readAscending(
            winners, [&](Rows records) { return sourceAddresses(m_gold->silver(), records, column - m_width); });
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks(rows.size());
        for (size_t i = 0; m_overlaps && i < rows.size(); ++i)
            if (m_overlaps->hasConflict(rows[i], column))
                marks[i] = {.severity = Severity::Warning,
                            .message = tr("Conflict: another source gives a different value.")};
        return marks;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        return {.column = cell.column % m_width, .goldRow = cell.row};
    }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        const std::optional<int64_t> row = subject.goldRow >= 0  ? subject.goldRow
                                           : subject.record >= 0 ? m_gold->rowOf(subject.table, subject.record)
                                                                 : std::nullopt;
        return row ? std::optional(CellPosition{*row, std::max(0, subject.column)}) : std::nullopt;
    }

private:
    GoldPtr m_gold;
    OverlapsPtr m_overlaps;
    bool m_withProvenance;
    int m_width;
};

} // namespace

ListingPtr goldListing(GoldPtr gold, OverlapsPtr overlaps, bool withProvenance)
{
    return std::make_shared<GoldListing>(std::move(gold), std::move(overlaps), withProvenance);
}

} // namespace cupel
