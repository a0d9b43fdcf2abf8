#include "core/base/text.h"
#include "core/bronze/bronze_listing.h"
#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"

namespace cupel {
namespace {

BronzeListing::Slots slotPerMapping(const Silver& silver, const Scope& scope)
{
    BronzeListing::Slots slots;
    for (const int index : scope) {
        const Table& table = silver.bronze->table(index);
        std::vector<size_t> copies(table.width, 1);
        for (int attribute = 0; attribute < std::ssize(table.attributes); ++attribute) {
            size_t& count = copies[table.slotOf(attribute)];
            count = std::max(count, silver.tables[index].mappings[attribute].size());
        }
        std::vector<int>& order = slots.emplace_back();
        for (int slot = 0; slot < table.width; ++slot)
            order.insert(order.end(), copies[slot], slot);
    }
    return slots;
}

class SilverListing : public BronzeListing {
public:
    SilverListing(SilverPtr silver, const Scope& scope)
        : BronzeListing(silver->bronze, scope, slotPerMapping(*silver, scope)), m_silver(std::move(silver))
    {
        for (const int table : scope) {
            std::vector<int>& columns = m_firstColumns.emplace_back();
            for (const Mappings& mappings : m_silver->tables[table].mappings)
                columns.push_back(mappings.empty() ? -1 : m_silver->columnIndex(mappings.front()->columnId));
        }
    }

    TypedColumns columns() const override
    {
        TypedColumns own = BronzeListing::columns();
        const TypedColumn origin = own.back();
        own.pop_back();
        return own + TypedColumns{headed("canonical_column_id", "Column id"),
                                  common::column,
                                  headed("column_category", "Category"),
                                  headed("data_type", "Type"),
                                  headed("value", "Value", std::nullopt),
                                  headed("qualifier", "Qualifier"),
                                  headed("unit", "Unit"),
                                  headed("sys_dq_status", "Status", DataType::Integer),
                                  headed("sys_dq_messages", "Findings"),
                                  origin,
                                  headed("limit", "Limit", std::nullopt)};
    }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        if (column < ColumnId || column == LastOrigin)
            return BronzeListing::read(rows, column == LastOrigin ? Origin : column);
        TextColumn cells;
        if (column == DqStatus || column == DqMessages) {
            CUPEL_ASSIGN(const std::vector<CellMark> found, marks(rows, TypedValue));
            for (const CellMark& mark : found)
                column == DqStatus ? cells.appendNumber(static_cast<int>(mark.severity))
                                   : cells.append(mark.message.isEmpty() ? std::string() : mark.message.toStdString());
            return cells;
        }
        CUPEL_TRY(m_spans.forEachPart(rows, [&](int part, Rows some) {
            return column == TypedValue || column == Qualifier || column == Limit
                       ? readTyped(part, some, column, cells)
                       : readDefinitions(part, some, column, cells);
        }));
        return cells;
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        if (column != TypedValue && column != Value)
            return Listing::marks(rows, column);
        std::vector<CellMark> marks;
        CUPEL_TRY(m_spans.forEachPart(rows, [&](int part, Rows some) -> Status {
            if (m_silver->tables[m_scope[part]].findings.empty()) {
                marks.resize(marks.size() + some.size());
                return {};
            }
            FindingReader reader(*m_silver, m_scope[part]);
            std::vector<Finding> findings;
            int64_t record = -1;
            for (const int64_t row : some) {
                const Subject cell = subjectIn(part, row);
                if (std::exchange(record, cell.record) != cell.record) {
                    CUPEL_ASSIGN(findings, reader.ofRecord(record));
                }
                marks.push_back(markOf(findings, [&](const Finding& finding) {
                    return finding.subject.attribute == cell.attribute &&
                           (finding.subject.column < 0 || finding.subject.column == cell.column);
                }));
            }
            return {};
        }));
        return marks;
    }

    Subject subjectAt(CellPosition cell) const override { return subjectIn(m_spans.find(cell.row).part, cell.row); }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        std::optional<CellPosition> cell = BronzeListing::locate(subject);
        if (!cell)
            return cell;
        const auto isSameCell = [&](int64_t row) {
            return row < rowCount() && subjectAt({row}).attribute == subject.attribute;
        };
        while (subject.column >= 0 && subjectAt(*cell).column != subject.column && isSameCell(cell->row + 1))
            ++cell->row;
        return CellPosition{cell->row, TypedValue};
    }

private:
    enum {
        ColumnId = Origin,
        ColumnName,
        Category,
        Type,
        TypedValue,
        Qualifier,
        Unit,
        DqStatus,
        DqMessages,
        LastOrigin,
        Limit
    };

    Subject subjectIn(int part, int64_t row) const
    {
        const auto [record, position] = placeIn(part, row);
        const std::vector<int>& slots = m_slots[part];
        size_t copy = 0;
        while (copy < position && slots[position - copy - 1] == slots[position])
            ++copy;
        const int table = m_scope[part];
        const int attribute = m_bronze->table(table).attributeAt(record, slots[position]);
        if (copy == 0)
            return {table, record, attribute, m_firstColumns[part][attribute]};
        const Mappings& mappings = m_silver->tables[table].mappings[attribute];
        return {table, record, attribute,
                copy < mappings.size() ? m_silver->columnIndex(mappings[copy]->columnId) : -1};
    }

    Status readDefinitions(int part, Rows rows, int column, TextColumn& cells) const
    {
        std::vector<std::optional<std::string>> texts(m_silver->columns.size() + 1);
        texts.front() = "";
        for (const int64_t row : rows) {
            const int index = subjectIn(part, row).column;
            std::optional<std::string>& text = texts[index + 1];
            if (!text) {
                const CanonicalColumn& definition = *m_silver->columns[index];
                const std::map<int, QString> parts{{ColumnId, definition.columnId},
                                                   {ColumnName, definition.name},
                                                   {Category, definition.category},
                                                   {Type, nameOf(definition.type)},
                                                   {Unit, unitOf(definition)}};
                text = parts.at(column).toStdString();
            }
            cells.append(*text);
        }
        return {};
    }

    Status readTyped(int part, Rows rows, int column, TextColumn& cells) const
    {
        const int table = m_scope[part];
        std::map<int, ColumnReader> readers;
        for (const int64_t row : rows) {
            const Subject cell = subjectIn(part, row);
            const ColumnScan* scan = cell.column < 0 ? nullptr : m_silver->tables[table].columns[cell.column].get();
            if (!scan || scan->plan.isConstant) {
                cells.append(scan && column == TypedValue ? CellText{scan->plan.fallback, isNumeric(scan->plan.type)}
                                                          : CellText());
                continue;
            }
            const bool isNumber = isNumeric(scan->plan.type);
            auto known = readers.find(cell.column);
            if (known == readers.end())
                known = readers.emplace(cell.column, m_silver->reader(table, cell.column)).first;
            ColumnReader& reader = known->second;
            if (column == Limit) {
                cells.append({isNumber ? reader.sourceOf(cell.attribute).limitOf(cell.record) : "", true});
                continue;
            }

            const cupel::Value value = scan->plan.hasOnlyOneSource()
                                           ? reader.valueAt(cell.record)
                                           : reader.sourceOf(cell.attribute).read(cell.record);
            cells.append(column == Qualifier ? CellText{value.qualifier} : CellText{value.text, isNumber});
        }
        for (const auto& reader : readers)
            CUPEL_TRY(reader.second.status());
        return {};
    }

    SilverPtr m_silver;
    /// By part and attribute, the column of its first mapping; or -1.
    std::vector<std::vector<int>> m_firstColumns;
};

} // namespace

ListingPtr silverListing(SilverPtr silver, const Scope& scope)
{
    return std::make_shared<SilverListing>(std::move(silver), scope);
}

} // namespace cupel
