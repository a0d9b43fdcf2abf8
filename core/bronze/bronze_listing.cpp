#include "core/bronze/bronze_listing.h"

#include <numeric>

namespace cupel {
namespace {

BronzeListing::Slots eachSlotOnce(const Bronze& bronze, const Scope& scope)
{
    BronzeListing::Slots slots;
    for (const int table : scope) {
        slots.emplace_back(bronze.table(table).width);
        std::iota(slots.back().begin(), slots.back().end(), 0);
    }
    return slots;
}

QString constantOf(const BronzeTable& table, int column)
{
    switch (column) {
    case BronzeListing::VendorId:
        return table.delivery->vendor;
    case BronzeListing::FileName:
        return table.delivery->fileName;
    case BronzeListing::Timestamp:
        return table.delivery->receivedAt;
    case BronzeListing::Sheet:
        return table.table->grid->sheet;
    default:
        return {};
    }
}

} // namespace

BronzeListing::BronzeListing(const BronzePtr& bronze, const Scope& scope)
    : BronzeListing(bronze, scope, eachSlotOnce(*bronze, scope))
{
}

BronzeListing::BronzeListing(BronzePtr bronze, Scope scope, Slots slots)
    : m_bronze(std::move(bronze)), m_scope(std::move(scope)), m_slots(std::move(slots))
{
    for (size_t part = 0; part < m_scope.size(); ++part)
        m_spans.add(m_bronze->table(m_scope[part]).recordCount * std::ssize(m_slots[part]));
}

TypedColumns BronzeListing::columns() const
{
    return {common::record,
            headed("column_index", "Position", DataType::Integer),
            headed("lab_provided_attribute", "Attribute"),
            common::written,
            common::vendor,
            common::file,
            headed("ingestion_timestamp", "Received", DataType::Timestamp),
            common::sheet,
            common::cell,
            headed("origin", "Origin")};
}

Result<TextColumn> BronzeListing::read(Rows rows, int column) const
{
    TextColumn cells;
    CUPEL_TRY(m_spans.forEachPart(rows, [&](int part, Rows some) {
        return column == Value ? readValues(part, some, cells) : readPart(part, some, column, cells);
    }));
    return cells;
}

Status BronzeListing::readPart(int part, Rows rows, int column, TextColumn& cells) const
{
    const Table& table = m_bronze->table(m_scope[part]);
    const std::vector<int>& slots = m_slots[part];
    if (column == RowIndex || column == ColumnIndex) {
        forEachPlace(part, rows, [&](int64_t record, size_t position) {
            cells.appendNumber(1 + (column == RowIndex ? record : slots[position]));
        });
    } else if (column == AttributeName) {
        std::vector<std::string> names(table.attributes.size());
        forEachPlace(part, rows, [&](int64_t record, size_t position) {
            const int attribute = table.attributeAt(record, slots[position]);
            if (names[attribute].empty())
                names[attribute] = table.attributes[attribute].name.toStdString();
            cells.append(names[attribute]);
        });
    } else if (column == Cell) {
        forEachPlace(part, rows, [&](int64_t record, size_t position) {
            const std::optional<CellPosition> cell = table.cellOf(record, slots[position]);
            cells.append(cell ? cellName(*cell) : "");
        });
    } else if (column == Origin && table.grid->hasOrigins()) {
        for (const int64_t row : rows) {
            const auto [record, position] = placeIn(part, row);
            const std::optional<CellPosition> cell = table.cellOf(record, slots[position]);
            CUPEL_ASSIGN(const QString origin, cell ? originOf(*m_bronze->store, *table.grid, *cell) : QString());
            cells.append(origin.toStdString());
        }
    } else {
        cells.appendRepeated(constantOf(m_bronze->tables[m_scope[part]], column).toStdString(), rows.size());
    }
    return {};
}

Status BronzeListing::readValues(int part, Rows rows, TextColumn& cells) const
{
    std::vector<RecordCursor> cursors;
    for (const int slot : m_slots[part])
        cursors.push_back(m_bronze->cursor(m_scope[part], slot));
    // Bronze is text, so no export may respell a number in it.
    forEachPlace(part, rows, [&](int64_t record, size_t position) { cells.append(cursors[position].at(record).text); });
    for (const RecordCursor& cursor : cursors)
        CUPEL_TRY(cursor.status());
    return {};
}

Subject BronzeListing::subjectAt(CellPosition cell) const
{
    const int part = m_spans.find(cell.row).part;
    const auto [record, position] = placeIn(part, cell.row);
    const int table = m_scope[part];
    return {.table = table,
            .record = record,
            .attribute = m_bronze->table(table).attributeAt(record, m_slots[part][position])};
}

std::optional<CellPosition> BronzeListing::locate(const Subject& subject) const
{
    const auto table = std::ranges::find(m_scope, subject.table);
    if (table == m_scope.end() || subject.record < 0 || subject.attribute < 0)
        return std::nullopt;
    const int part = static_cast<int>(table - m_scope.begin());
    const std::vector<int>& slots = m_slots[part];
    const int64_t position =
        std::ranges::find(slots, m_bronze->table(*table).slotOf(subject.attribute)) - slots.begin();
    return CellPosition{m_spans.start(part) + subject.record * std::ssize(slots) + position, Value};
}

} // namespace cupel
