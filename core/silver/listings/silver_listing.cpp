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
        CUPEL_ASSIGN(std::vector<TextColumn> all, readAll(rows, {&column, 1}));
        return std::move(all.front());
    }

    Result<std::vector<TextColumn>> readAll(Rows rows, std::span<const int> columns) const override
    {
        std::vector<TextColumn> all(columns.size());
        Wanted wanted{};
        for (size_t i = 0; i < columns.size(); ++i) {
            if (columns[i] < ColumnId || columns[i] == LastOrigin) {
                CUPEL_ASSIGN(all[i], BronzeListing::read(rows, columns[i] == LastOrigin ? Origin : columns[i]));
            } else {
                wanted[columns[i]] = &all[i];
            }
        }
        CUPEL_TRY(m_spans.forEachPart(wanted == Wanted() ? Rows() : rows, [&](int part, Rows some) -> Status {
            std::vector<MappedCell> cells;
            cells.reserve(some.size());
            forEachPlace(part, some,
                         [&](int64_t record, size_t position) { cells.push_back(cellIn(part, record, position)); });
            for (const int column : {ColumnId, ColumnName, Category, Type, Unit})
                if (wanted[column])
                    readDefinitions(cells, column, *wanted[column]);
            CUPEL_TRY(readFindings(part, some, wanted));
            return readTyped(m_scope[part], cells, wanted);
        }));
        return all;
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

    /// Where each column goes; null if it is not asked for.
    using Wanted = std::array<TextColumn*, Limit + 1>;

    struct MappedCell {
        int64_t record;
        int attribute;
        /// -1 for none.
        int column;
    };

    MappedCell cellIn(int part, int64_t record, size_t position) const
    {
        const std::vector<int>& slots = m_slots[part];
        size_t copy = 0;
        while (copy < position && slots[position - copy - 1] == slots[position])
            ++copy;
        const int table = m_scope[part];
        const int attribute = m_bronze->table(table).attributeAt(record, slots[position]);
        if (copy == 0)
            return {record, attribute, m_firstColumns[part][attribute]};
        const Mappings& mappings = m_silver->tables[table].mappings[attribute];
        return {record, attribute, copy < mappings.size() ? m_silver->columnIndex(mappings[copy]->columnId) : -1};
    }

    Subject subjectIn(int part, int64_t row) const
    {
        const auto [record, position] = placeIn(part, row);
        const MappedCell cell = cellIn(part, record, position);
        return {m_scope[part], record, cell.attribute, cell.column};
    }

    void readDefinitions(std::span<const MappedCell> mapped, int column, TextColumn& cells) const
    {
        std::vector<std::optional<std::string>> texts(m_silver->columns.size() + 1);
        texts.front() = "";
        for (const MappedCell& cell : mapped) {
            std::optional<std::string>& text = texts[cell.column + 1];
            if (!text) {
                const CanonicalColumn& definition = *m_silver->columns[cell.column];
                text = (column == ColumnId     ? definition.columnId
                        : column == ColumnName ? definition.name
                        : column == Category   ? definition.category
                        : column == Type       ? nameOf(definition.type)
                                               : unitOf(definition))
                           .toStdString();
            }
            cells.append(*text);
        }
    }

    Status readFindings(int part, Rows rows, const Wanted& wanted) const
    {
        if (!wanted[DqStatus] && !wanted[DqMessages])
            return {};
        const bool hasAny = !m_silver->tables[m_scope[part]].findings.empty();
        CUPEL_ASSIGN(const std::vector<CellMark> found, marks(hasAny ? rows : Rows(), TypedValue));
        for (size_t i = 0; wanted[DqStatus] && i < rows.size(); ++i)
            wanted[DqStatus]->appendNumber(static_cast<int>(hasAny ? found[i].severity : Severity::Valid));
        if (TextColumn* messages = wanted[DqMessages]) {
            for (const CellMark& mark : found)
                messages->append(mark.message.isEmpty() ? std::string() : mark.message.toStdString());
            messages->appendRepeated({}, rows.size() - found.size());
        }
        return {};
    }

    Status readTyped(int table, std::span<const MappedCell> cells, const Wanted& wanted) const
    {
        if (!wanted[TypedValue] && !wanted[Qualifier] && !wanted[Limit])
            return {};
        const auto add = [&](const cupel::Value& value, bool isNumber) {
            if (wanted[TypedValue])
                wanted[TypedValue]->append({value.text, isNumber});
            if (wanted[Qualifier])
                wanted[Qualifier]->append(value.qualifier);
        };
        std::vector<std::unique_ptr<ColumnReader>> readers(m_silver->columns.size());
        for (const MappedCell& cell : cells) {
            const ColumnScan* scan = cell.column < 0 ? nullptr : m_silver->tables[table].columns[cell.column].get();
            const bool isNumber = scan && isNumeric(scan->plan.type);
            if (!scan || scan->plan.isConstant) {
                add(scan ? cupel::Value{scan->plan.fallback} : cupel::Value(), isNumber);
            } else {
                std::unique_ptr<ColumnReader>& reader = readers[cell.column];
                if (!reader)
                    reader = std::make_unique<ColumnReader>(m_silver->reader(table, cell.column));
                const bool seeksLimit = isNumber && wanted[Limit];
                const cupel::Value value = scan->plan.hasOnlyOneSource() && !seeksLimit
                                               ? reader->valueAt(cell.record)
                                               : reader->sourceOf(cell.attribute).read(cell.record);
                add(value, isNumber);
                if (seeksLimit) {
                    wanted[Limit]->append({reader->sourceOf(cell.attribute).limitOf(cell.record, value), true});
                    continue;
                }
            }
            if (wanted[Limit])
                wanted[Limit]->append("");
        }
        for (const std::unique_ptr<ColumnReader>& reader : readers)
            CUPEL_TRY(reader ? reader->status() : Status());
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
