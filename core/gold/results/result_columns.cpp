#include "core/gold/results/result_columns.h"

#include "core/listing/common_columns.h"
#include "core/silver/findings/findings.h"

namespace cupel {

MadeColumn ResultColumns::each(TypedColumn column, const Text& text) const
{
    const bool areNumbers = column.type && isNumeric(*column.type);
    return {std::move(column),
            [*this, areNumbers, text](Rows rows) { return readEach(m_results->gold(), m_at(rows), areNumbers, text); }};
}

MadeColumn ResultColumns::grouped(TypedColumn column,
                                  const std::function<Result<TextColumn>(std::span<const LabResult>)>& read) const
{
    return {std::move(column), [*this, read](Rows rows) { return Results::byColumn(m_at(rows), read); }};
}

MadeColumn ResultColumns::key() const
{
    return each(common::key, [silver = &m_results->silver()](ResultReader& reader, const LabResult& result) {
        std::string parts;
        for (const int column : silver->keyColumns)
            if (const std::string part = reader.about(result, column); !part.empty())
                parts.append(parts.empty() ? "" : ", ").append(part);
        return silver->keyColumns.empty() && result.row >= 0 ? tr("row %1").arg(result.row + 1).toStdString() : parts;
    });
}

MadeColumn ResultColumns::analyte() const
{
    return each(common::column, [silver = &m_results->silver()](ResultReader&, const LabResult& result) {
        return silver->columns[result.column]->name.toStdString();
    });
}

MadeColumn ResultColumns::unit() const
{
    return each(headed("unit", "Unit"), [silver = &m_results->silver()](ResultReader& reader, const LabResult& result) {
        return reader.recoveryOf(result).empty() ? unitOf(*silver->columns[result.column]).toStdString() : "% recovery";
    });
}

MadeColumn ResultColumns::cell(TypedColumn column) const
{
    return each(std::move(column), &ResultReader::cellsOf);
}

std::vector<MadeColumn> ResultColumns::source() const
{
    const Silver* silver = &m_results->silver();
    const auto ofTable = [&](const TypedColumn& column, QString (*text)(const BronzeTable&)) {
        return each(column, [silver, text](ResultReader&, const LabResult& result) {
            return text(silver->bronze->tables[silver->records.find(result.member).part]).toStdString();
        });
    };
    return {ofTable(common::vendor, [](const BronzeTable& table) { return table.delivery->vendor; }),
            ofTable(common::file, [](const BronzeTable& table) { return table.delivery->fileName; }),
            ofTable(common::sheet, [](const BronzeTable& table) { return table.table->grid->sheet; }),
            cell(common::cell)};
}

std::vector<MadeColumn> ResultColumns::details() const
{
    const Columns& all = m_results->silver().columns;
    std::vector<MadeColumn> columns;
    for (int column = 0; column < std::ssize(all); ++column) {
        if (!isDetail(*all[column]))
            continue;
        // One of numbers may hold a non-detect.
        const bool isOfNumbers = isNumeric(all[column]->type);
        columns.push_back({{all[column]->name, isOfNumbers ? std::nullopt : std::optional(all[column]->type),
                            unitOf(*all[column]), all[column]->description},
                           [*this, column, isOfNumbers](Rows rows) {
                               return readEach(m_results->gold(), m_at(rows), isOfNumbers,
                                               [&](ResultReader& reader, const LabResult& result) {
                                                   return reader.about(result, column);
                                               });
                           }});
    }
    return columns;
}

std::function<Subject(CellPosition)> ResultColumns::subjects() const
{
    return [*this](CellPosition cell) { return m_results->subjectOf(m_at({&cell.row, 1}).front()); };
}

namespace {

std::vector<MadeColumn> valueColumnsOf(const ResultsPtr& results, const ResultColumns& made)
{
    const Silver* silver = &results->silver();
    const bool areAllNumbers =
        std::ranges::all_of(results->columns(), [&](int column) { return isNumeric(silver->columns[column]->type); });
    const auto value = [results](std::span<const LabResult> some) -> Result<TextColumn> {
        CUPEL_ASSIGN(TextColumn amounts, results->read(some, ValuePart::Measurement));
        if (some.front().row >= 0)
            return amounts;
        CUPEL_ASSIGN(const TextColumn recoveries, readEach(results->gold(), some, true, &ResultReader::recoveryOf));
        TextColumn cells;
        for (size_t i = 0; i < some.size(); ++i)
            cells.append((recoveries[i].empty() ? amounts : recoveries).cell(i));
        return cells;
    };
    return {
        made.analyte(),
        made.grouped(
            described(headed("value", "Value", areAllNumbers ? std::optional(DataType::Numeric) : std::nullopt),
                      tr("Empty for a non-detect")),
            value),
        made.grouped(headed("qualifier", "Qualifier"),
                     [results](std::span<const LabResult> some) { return results->read(some, ValuePart::Qualifier); }),
        made.each(described(headed("limit", "Limit", DataType::Numeric),
                            tr("What a non-detect is below, or the limit that was reported with a value")),
                  &ResultReader::limitOf),
        made.unit()};
}

} // namespace

TypedTable resultsTable(const ResultsPtr& results)
{
    const ResultColumns made(results, [results](Rows rows) { return results->at(rows); });
    const Silver& silver = results->silver();
    std::vector<MadeColumn> columns;
    for (const int column : silver.keyColumns) {
        const CanonicalColumn& key = *silver.columns[column];
        columns.push_back(made.each(
            {key.name, key.type, unitOf(key), key.description},
            [column](ResultReader& reader, const LabResult& result) { return reader.about(result, column); }));
    }
    if (silver.roleColumn >= 0)
        columns.push_back(
            made.each({silver.columns[silver.roleColumn]->name}, [results](ResultReader&, const LabResult& result) {
                return nameOf(results->roleOf(result)).toStdString();
            }));
    for (const std::vector<MadeColumn>& more : {valueColumnsOf(results, made), made.details(), made.source()})
        columns.insert(columns.end(), more.begin(), more.end());
    columns.push_back(made.each(described(headed("qualification", "Qualified"), tr("A steward's flag, and the reason")),
                                [](ResultReader& reader, const LabResult& result) {
                                    const Decision* verdict = reader.verdictOn(result);
                                    return verdict ? (verdict->value + ": " + verdict->reason).toStdString()
                                                   : std::string();
                                }));
    TypedTable table = typedTableOf(results->total(), std::move(columns), made.subjects());
    table.description = tr("A row for each measured value, of every role, with its details.");
    return table;
}

} // namespace cupel
