#include "core/gold/lineage/provenance.h"
#include "core/gold/listings/listings.h"

namespace cupel {
namespace {

/// Two values of one key and column side by side, each with its source.
class RivalsListing : public Listing {
public:
    RivalsListing(GoldPtr gold, OverlapsPtr overlaps) : m_gold(std::move(gold)), m_overlaps(std::move(overlaps)) {}

    Result<TextColumn> read(Rows rows, int column) const override
    {
        TextColumn cells;
        for (const int64_t row : rows) {
            const Conflict place = placeOf(row);
            if (column == First || column == Second) {
                CUPEL_ASSIGN(const int64_t member, memberAt(row, column == Second));
                CUPEL_ASSIGN(const TextColumn value, silver().read({&member, 1}, place.column));
                cells.append(value.cell(0));
            } else {
                CUPEL_ASSIGN(const QString text, textOf(row, place, column));
                cells.append(text.toStdString());
            }
        }
        return cells;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        const Conflict place = placeOf(cell.row);
        return {.column = place.column, .goldRow = place.row};
    }

protected:
    // Each source is a vendor, a file, a sheet and a cell.
    enum { Key, ColumnName, First, Second, Level, FirstSource, SecondSource = FirstSource + 4 };

    virtual Conflict placeOf(int64_t row) const = 0;
    virtual Result<int64_t> memberAt(int64_t row, bool isSecond) const = 0;
    const Silver& silver() const { return m_gold->silver(); }

    GoldPtr m_gold;
    OverlapsPtr m_overlaps;

private:
    Result<QString> textOf(int64_t row, const Conflict& place, int column) const
    {
        if (column == Key)
            return keyTextOf(*m_gold, place.row);
        if (column == ColumnName)
            return silver().columns[place.column]->name;
        if (column == Level)
            return levelOf(row, place);
        CUPEL_ASSIGN(const int64_t member, memberAt(row, column >= SecondSource));
        CUPEL_ASSIGN(const SourceCell source, sourceCellOf(silver(), member, place.column));
        return QStringList{source.vendor, source.fileName, source.sheet, source.cell}[(column - FirstSource) % 4];
    }

    Result<QString> levelOf(int64_t row, const Conflict& place) const
    {
        if (place.level != Disagreement::None)
            return nameOf(place.level);
        std::array<int64_t, 2> members{};
        CUPEL_ASSIGN(members[0], memberAt(row, false));
        CUPEL_ASSIGN(members[1], memberAt(row, true));
        CUPEL_ASSIGN(const std::vector<HeldValue> values, holdValues(silver(), members, place.column));
        return nameOf(std::max(Disagreement::Low, disagreementAmong(values, *silver().columns[place.column])));
    }
};

/// The winner, and the value that differs from it most.
class ConflictsListing : public RivalsListing {
public:
    using RivalsListing::RivalsListing;

    TypedColumns columns() const override
    {
        return {common::key,
                common::column,
                headed("value", "Value", std::nullopt),
                headed("other_value", "Other value", std::nullopt),
                common::severity,
                common::vendor,
                common::file,
                common::sheet,
                common::cell,
                headed("other_vendor_id", "Other vendor"),
                headed("other_file_name", "Other file"),
                headed("other_sheet", "Other sheet"),
                headed("other_cell", "Other cell")};
    }
    int64_t rowCount() const override { return std::ssize(m_overlaps->conflicts); }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks(rows.size());
        for (size_t i = 0; column == Level && i < rows.size(); ++i)
            if (const Disagreement level = placeOf(rows[i]).level; level > Disagreement::Low)
                marks[i].severity = level == Disagreement::High ? Severity::Fatal : Severity::Warning;
        return marks;
    }

private:
    Conflict placeOf(int64_t row) const override { return m_overlaps->conflicts[row]; }

    Result<int64_t> memberAt(int64_t row, bool isSecond) const override
    {
        const Conflict place = placeOf(row);
        const CanonicalColumn& column = *silver().columns[place.column];
        const std::vector<int64_t> contenders = m_gold->contendersOf(place.row, place.column);
        if (!isSecond || contenders.size() == 2)
            return contenders[isSecond ? 1 : 0];
        CUPEL_ASSIGN(const std::vector<HeldValue> values, holdValues(silver(), contenders, place.column));
        const auto distance = [&](const HeldValue& value) {
            return std::pair(disagreementOf(values.front().view(), value.view(), column),
                             value.identity(column.type) != values.front().identity(column.type));
        };
        return contenders[std::ranges::max_element(values, {}, distance) - values.begin()];
    }
};

class OverwrittenListing : public RivalsListing {
public:
    OverwrittenListing(GoldPtr gold, OverlapsPtr overlaps) : RivalsListing(std::move(gold), std::move(overlaps))
    {
        for (const Bitmap& records : m_overlaps->revised)
            m_columns.add(records.count());
    }

    TypedColumns columns() const override
    {
        return {common::key,
                common::column,
                headed("old", "Old value", std::nullopt),
                headed("new", "New value", std::nullopt),
                common::severity,
                headed("old_vendor_id", "Old vendor"),
                headed("old_file_name", "Old file"),
                headed("old_sheet", "Old sheet"),
                headed("old_cell", "Old cell"),
                headed("new_vendor_id", "New vendor"),
                headed("new_file_name", "New file"),
                headed("new_sheet", "New sheet"),
                headed("new_cell", "New cell")};
    }
    int64_t rowCount() const override { return m_columns.total(); }

private:
    int64_t oldMemberAt(int64_t row) const
    {
        const Spans::Place place = m_columns.find(row);
        return m_overlaps->revised[place.part].select({&place.offset, 1}).front();
    }

    Conflict placeOf(int64_t row) const override
    {
        const Spans::Place record = silver().records.find(oldMemberAt(row));
        return {static_cast<uint32_t>(m_gold->rowOf(record.part, record.offset).value_or(0)), m_columns.find(row).part};
    }

    Result<int64_t> memberAt(int64_t row, bool isSecond) const override
    {
        const Conflict place = placeOf(row);
        return isSecond ? successorOf(*m_gold, place.row, place.column, oldMemberAt(row)) : oldMemberAt(row);
    }

    Spans m_columns;
};

} // namespace

ListingPtr conflictsListing(GoldPtr gold, OverlapsPtr overlaps)
{
    return std::make_shared<ConflictsListing>(std::move(gold), std::move(overlaps));
}

ListingPtr overwrittenListing(GoldPtr gold, OverlapsPtr overlaps)
{
    return std::make_shared<OverwrittenListing>(std::move(gold), std::move(overlaps));
}

} // namespace cupel
