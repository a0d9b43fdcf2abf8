#include "core/base/text.h"
#include "core/gold/listings.h"
#include "core/gold/provenance.h"

namespace cupel {
namespace {

/// A row for each conflict: the winner, and the strongest value that differs from it.
class ConflictsListing : public Listing {
public:
    ConflictsListing(GoldPtr gold, OverlapsPtr overlaps) : m_gold(std::move(gold)), m_overlaps(std::move(overlaps)) {}

    QStringList headings() const override
    {
        return {"key",  "canonical_column_name", "value",           "vendor_id",       "file_name",   "sheet",
                "cell", "other_value",           "other_vendor_id", "other_file_name", "other_sheet", "other_cell"};
    }

    int64_t rowCount() const override { return std::ssize(m_overlaps->conflicts); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        TextColumn cells;
        for (const int64_t row : rows) {
            CUPEL_ASSIGN(const QString text, textOf(m_overlaps->conflicts[row], column));
            const bool isValue = column == Winner || column == Other;
            cells.append({text.toStdString(),
                          isValue && isNumeric(m_gold->silver().columns[m_overlaps->conflicts[row].column]->type)});
        }
        return cells;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        const Conflict& conflict = m_overlaps->conflicts[cell.row];
        return {.column = conflict.column, .goldRow = conflict.row};
    }

private:
    enum { Key, ColumnName, Winner, Other = Winner + 5 };

    Result<QString> textOf(const Conflict& conflict, int column) const
    {
        const Silver& silver = m_gold->silver();
        const CanonicalColumn& definition = *silver.columns[conflict.column];
        if (column < Winner)
            return column == Key ? keyTextOf(*m_gold, conflict.row) : definition.name;
        std::string winner;
        for (const int64_t member : contendersOf(*m_gold, conflict.row, conflict.column)) {
            CUPEL_ASSIGN(const TextColumn value, silver.read({&member, 1}, conflict.column));
            if (winner.empty())
                winner = comparable(value[0], definition.type);
            if (column >= Other && comparable(value[0], definition.type) == winner)
                continue;
            CUPEL_ASSIGN(const SourceCell source, sourceCellOf(silver, member, conflict.column));
            return QStringList{toQString(value[0]), source.vendor, source.fileName, source.sheet,
                               source.cell}[column - (column < Other ? Winner : Other)];
        }
        return QString();
    }

    GoldPtr m_gold;
    OverlapsPtr m_overlaps;
};

} // namespace

ListingPtr conflictsListing(GoldPtr gold, OverlapsPtr overlaps)
{
    return std::make_shared<ConflictsListing>(std::move(gold), std::move(overlaps));
}

} // namespace cupel
