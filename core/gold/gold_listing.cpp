#include "core/base/text.h"
#include "core/gold/listings.h"
#include "core/gold/non_detects.h"
#include "core/gold/provenance.h"
#include <QSet>

namespace cupel {
namespace {

class GoldListing : public Listing {
public:
    GoldListing(GoldPtr gold, OverlapsPtr overlaps, bool withProvenance)
        : m_gold(std::move(gold)), m_overlaps(std::move(overlaps))
    {
        const std::vector<const CanonicalColumn*>& columns = m_gold->silver().columns;
        QSet<QString> taken;
        for (const CanonicalColumn* column : columns)
            taken << column->name;
        const auto addExtra = [&](int column, Shows shows, const char* suffix) {
            QString name = columns[column]->name + suffix;
            while (taken.contains(name))
                name += '_';
            taken << name;
            m_parts.push_back({column, shows, name});
        };
        for (int column = 0; column < std::ssize(columns); ++column) {
            m_parts.push_back({column, Shows::Value, columns[column]->name});
            if (NonDetects(*columns[column]).mode() == NonDetects::Mode::QualifierColumn)
                addExtra(column, Shows::Qualifier, "_qualifier");
        }
        for (int column = 0; withProvenance && column < std::ssize(columns); ++column)
            addExtra(column, Shows::Source, "_source");
    }

    QStringList headings() const override
    {
        QStringList names;
        for (const Part& part : m_parts)
            names << part.name;
        return names;
    }

    int64_t rowCount() const override { return m_gold->rowCount(); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        const Part& part = m_parts[column];
        if (part.shows != Shows::Source)
            return m_gold->read(rows, part.column,
                                part.shows == Shows::Value ? Gold::Part::Value : Gold::Part::Qualifier);
        std::vector<int64_t> winners;
        for (const int64_t row : rows)
            winners.push_back(m_gold->winnerOf(row, part.column));
        return readAscending(winners,
                             [&](Rows records) { return sourceAddresses(m_gold->silver(), records, part.column); });
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks(rows.size());
        for (size_t i = 0; m_overlaps && i < rows.size(); ++i)
            if (m_overlaps->hasConflict(rows[i], m_parts[column].column))
                marks[i] = {.severity = Severity::Warning,
                            .message = tr("Conflict: another source gives a different value.")};
        return marks;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        return {.column = m_parts[cell.column].column, .goldRow = cell.row};
    }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        const std::optional<int64_t> row = subject.goldRow >= 0  ? subject.goldRow
                                           : subject.record >= 0 ? m_gold->rowOf(subject.table, subject.record)
                                                                 : std::nullopt;
        const auto part = std::ranges::find(m_parts, std::max(0, subject.column), &Part::column);
        return row && *row < rowCount() && part != m_parts.end()
                   ? std::optional(CellPosition{*row, static_cast<int>(part - m_parts.begin())})
                   : std::nullopt;
    }

private:
    enum class Shows : uint8_t { Value, Qualifier, Source };
    struct Part {
        int column;
        Shows shows;
        QString name;
    };

    GoldPtr m_gold;
    OverlapsPtr m_overlaps;
    std::vector<Part> m_parts;
};

} // namespace

ListingPtr goldListing(GoldPtr gold, OverlapsPtr overlaps, bool withProvenance)
{
    return std::make_shared<GoldListing>(std::move(gold), std::move(overlaps), withProvenance);
}

} // namespace cupel
