#include "core/bronze/sheet_listing.h"

#include "core/base/text.h"

namespace cupel {
namespace {

CellMark markOfBelonging(const Attribute& attribute)
{
    switch (attribute.belonging) {
    case Belonging::Heading:
        return {.role = CellRole::Unit, .message = tr("A heading: the %1 of the records below").arg(attribute.name)};
    case Belonging::Header:
        return {.role = CellRole::Unit, .message = tr("A value: the %1 of the records below").arg(attribute.name)};
    case Belonging::BlockField:
        return {.role = CellRole::Unit, .message = tr("The %1 of its block").arg(attribute.name)};
    case Belonging::Unit:
        return {.role = CellRole::Unit, .message = tr("Unit")};
    default:
        return {};
    }
}

CellMark markIn(const SheetTable& owner, CellPosition cell)
{
    const Table& table = *owner.table;
    const Layout& layout = table.layout;
    const int64_t line = layout.lineOf(cell);
    if (owner.isLeftOut)
        return {.role = CellRole::LeftOut, .message = tr("This table is left out.")};
    if (const std::optional<CellOwner> own = table.arrangement ? table.ownerOf(cell) : std::nullopt;
        own && table.isArranged(own->slot))
        return markOfBelonging(table.attributes[own->slot]);
    if (line == layout.unitLine)
        return {.role = CellRole::Unit, .message = tr("Unit")};
    if (!layout.area().contains(cell))
        return {.role = CellRole::Unit, .message = tr("An attribute of every record")};
    if (line < layout.firstRecordLine())
        return {.role = CellRole::Header, .message = tr("Header")};
    if (table.recordsAt(line).empty())
        return {.role = CellRole::LeftOut, .message = tr("Not a record")};
    if (std::ranges::binary_search(layout.shape.across.totalLanes, layout.laneOf(cell)))
        return {.role = CellRole::LeftOut, .message = tr("A total, which is checked and left out")};
    return {.role = layout.shape.isForm ? CellRole::Header : CellRole::Plain};
}

class SheetListing : public Listing {
public:
    SheetListing(std::shared_ptr<const ChunkStore> store, GridPtr grid, std::vector<SheetTable> tables,
                 RecordMarker marker)
        : m_store(std::move(store)), m_grid(std::move(grid)), m_tables(std::move(tables)), m_marker(std::move(marker))
    {
    }

    TypedColumns columns() const override
    {
        QStringList letters;
        for (int column = 0; column < m_grid->columnCount; ++column)
            letters << toQString(columnLetters(column));
        return columnsNamed(letters);
    }

    int64_t rowCount() const override { return m_grid->rowCount; }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        GridCursor cursor(*m_store, *m_grid);
        TextColumn cells;
        for (const int64_t row : rows)
            cells.append(cursor.at({row, column}));
        CUPEL_TRY(cursor.status());
        return cells;
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks;
        for (const int64_t row : rows) {
            const SheetTable* owner = ownerOf({row, column});
            marks.push_back(owner ? markIn(*owner, {row, column})
                                  : CellMark{.role = CellRole::LeftOut, .message = tr("Outside the table")});
            if (const Subject cell =
                    m_marker && marks.back().role == CellRole::Plain ? subjectAt({row, column}) : Subject();
                cell.record >= 0) {
                CUPEL_ASSIGN(marks.back(), m_marker(cell));
            }
        }
        return marks;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        if (m_tables.empty())
            return {};
        const SheetTable* owner = ownerOf(cell);
        Subject subject{.table = (owner ? *owner : m_tables.front()).index, .cell = cell};
        if (const std::optional<CellOwner> own = owner ? owner->table->ownerOf(cell) : std::nullopt) {
            subject.record = own->record;
            subject.attribute = own->record < 0 ? own->slot : owner->table->attributeAt(own->record, own->slot);
        }
        return subject;
    }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        const auto owner = std::ranges::find(m_tables, subject.table, &SheetTable::index);
        if (owner == m_tables.end())
            return std::nullopt;
        if (subject.cell || subject.record < 0)
            return subject.cell;
        return owner->table->cellOf(subject.record, std::max(0, subject.attribute));
    }

private:
    const SheetTable* ownerOf(CellPosition cell) const
    {
        // Other tables may lie among a table's blocks, and a block's fields above its area.
        for (const SheetTable& candidate : m_tables)
            if (candidate.table->arrangement && candidate.table->ownerOf(cell))
                return &candidate;
        const auto owner = std::ranges::find_if(m_tables.rbegin(), m_tables.rend(), [&](const SheetTable& candidate) {
            const Layout& layout = candidate.table->layout;
            return layout.area().contains(cell) || layout.lineOf(cell) == layout.unitLine ||
                   std::ranges::count(layout.fields, cell, &Field::cell) > 0;
        });
        return owner == m_tables.rend() ? nullptr : &*owner;
    }

    std::shared_ptr<const ChunkStore> m_store;
    GridPtr m_grid;
    std::vector<SheetTable> m_tables;
    RecordMarker m_marker;
};

class TableListing : public Listing {
public:
    TableListing(std::shared_ptr<const ChunkStore> store, TablePtr table)
        : m_store(std::move(store)), m_table(std::move(table))
    {
    }

    TypedColumns columns() const override { return columnsNamed(m_table->slotNames()); }

    int64_t rowCount() const override { return m_table->recordCount; }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        RecordCursor cursor(*m_store, *m_table, column);
        TextColumn cells;
        for (const int64_t record : rows)
            cells.append(cursor.at(record));
        CUPEL_TRY(cursor.status());
        return cells;
    }

private:
    std::shared_ptr<const ChunkStore> m_store;
    TablePtr m_table;
};

} // namespace

ListingPtr sheetListing(std::shared_ptr<const ChunkStore> store, GridPtr grid, std::vector<SheetTable> tables,
                        RecordMarker marker)
{
    return std::make_shared<SheetListing>(std::move(store), std::move(grid), std::move(tables), std::move(marker));
}

ListingPtr tableListing(std::shared_ptr<const ChunkStore> store, TablePtr table)
{
    return std::make_shared<TableListing>(std::move(store), std::move(table));
}

} // namespace cupel
