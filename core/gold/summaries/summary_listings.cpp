#include "core/base/text.h"
#include "core/gold/lineage/provenance.h"
#include "core/gold/listings/listings.h"
#include "core/gold/summaries/summary.h"

namespace cupel {

namespace {

/// The value across that a column of figures is for, or -1 for the whole row.
const SummaryRow& partOf(const SummaryRow& row, int across)
{
    return across < 0 || across >= std::ssize(row.parts) ? row : row.parts[across];
}
const SummaryRow& partOf(SummaryRow&&, int) = delete;

/// How many columns each statistic has.
int columnsPerStatistic(const Summarised& summary)
{
    return summary.acrossValues.isEmpty()
               ? 1
               : static_cast<int>(summary.acrossValues.size()) + (summary.definition.hasTotals ? 1 : 0);
}

TypedColumn figureColumnOf(const Summarised& summary, const QString& statistic, int across)
{
    TypedColumn column{statistic, isCountingStatistic(statistic) ? DataType::Integer : DataType::Numeric};
    column.heading = headingOfStatistic(statistic);
    QSet<QString> formats;
    for (const QString& id : itemsOf(summary.definition.columns))
        formats << formatOf(*summary.gold->silver().columns[summary.gold->silver().columnIndex(id)]);
    if (formats.size() == 1 && !isCountingStatistic(statistic))
        column.format = *formats.begin();
    if (summary.acrossValues.isEmpty())
        return column;
    const QString value = summary.acrossValues.value(across, tr("Total"));
    column.name = (value.isEmpty() ? tr("(empty)") : value.simplified()) +
                  (summary.statistics.size() > 1 ? ' ' + statistic : QString());
    column.heading.clear();
    return column;
}

} // namespace

int Summarised::statisticAt(int column) const
{
    const int place = column - 1 - static_cast<int>(groups.size());
    return place >= 0 && place < columnsPerStatistic(*this) * statistics.size()
               ? place % static_cast<int>(statistics.size())
               : -1;
}

TypedTable summaryTable(const SummarisedPtr& summary)
{
    const auto columnOf = [summary](int64_t row) { return summary->gold->silver().columns[summary->rows[row].column]; };
    std::vector<MadeColumn> columns{
        textField(headed("name", "Name"), [columnOf](int64_t row) { return columnOf(row)->name; })};
    for (int part = 0; part < std::ssize(summary->groups); ++part)
        columns.push_back(
            textField(summary->groups[part], [summary, part](int64_t row) { return summary->rows[row].group[part]; }));
    for (MadeColumn& column : columns)
        column.column.isKey = !summary->acrossValues.isEmpty();
    // In a pivot table of one column, its name would only repeat down the side.
    columns.front().column.isUnfilled = !summary->acrossValues.isEmpty() && !summary->groups.empty() &&
                                        itemsOf(summary->definition.columns).size() == 1;
    const int firstFigure = static_cast<int>(columns.size());
    const int statistics = static_cast<int>(summary->statistics.size());
    for (int across = 0; across < columnsPerStatistic(*summary); ++across)
        for (int statistic = 0; statistic < statistics; ++statistic)
            columns.push_back(textField(figureColumnOf(*summary, summary->statistics[statistic], across),
                                        [summary, across, statistic](int64_t row) {
                                            return partOf(summary->rows[row], across).figures[statistic];
                                        }));
    columns.push_back(textField(headed("unit", "Unit"), [columnOf](int64_t row) { return unitOf(*columnOf(row)); }));
    columns.back().column.isUnfilled = std::ranges::all_of(summary->rows, [&](const SummaryRow& row) {
        return unitOf(*summary->gold->silver().columns[row.column]).isEmpty();
    });
    columns.push_back(textField(
        described(headed("non_detects", "Non-detects", DataType::Integer), tr("Values that are only a limit")),
        [summary](int64_t row) { return QString::number(summary->rows[row].censored); }));
    columns.push_back(textField(headed("non_detects_are", "Non-detects are"),
                                [summary](int64_t row) { return summary->rows[row].describeNonDetects(); }));
    for (MadeColumn& column : std::span(columns).last(2))
        column.column.isUnfilled =
            std::ranges::count(summary->rows, 0, &SummaryRow::censored) == std::ssize(summary->rows);

    const auto subjectAt = [summary, firstFigure, statistics](CellPosition cell) {
        const int statistic = summary->statisticAt(cell.column);
        const SummaryRow& row =
            partOf(summary->rows[cell.row], statistic < 0 ? -1 : (cell.column - firstFigure) / statistics);
        const QString title =
            statistic < 0 ? summary->titleOf(row)
                          : tr("%1 of %2 = %3")
                                .arg(summary->statistics[statistic], summary->titleOf(row), row.figures[statistic]);
        return Subject{.aggregate = std::make_shared<const Aggregate>(
                           Aggregate{title, row.describeValues(), valuesBehind(summary, row)})};
    };
    TypedTable table = typedTableOf(std::ssize(summary->rows), std::move(columns), subjectAt);
    if (summary->definition.hasTotals)
        table.listing = decorated(table.listing, [summary](CellPosition cell) {
            return CellMark{.role = summary->rows[cell.row].kind == SummaryRow::Kind::Total ? CellRole::Header
                                                                                            : CellRole::Plain};
        });
    table.description = tr("A summary of gold. The standard deviation is that of a sample.");
    return table;
}

ListingPtr valuesBehind(const SummarisedPtr& summary, const SummaryRow& row)
{
    const int column = row.column;
    // The row is part of the summary, which this keeps alive.
    const std::shared_ptr<const std::vector<uint32_t>> own(summary, &row.rows);
    const Gold* gold = summary->gold.get();
    const auto inGold = [own](Rows places) {
        std::vector<int64_t> rows;
        for (const int64_t place : places)
            rows.push_back((*own)[place]);
        return rows;
    };
    const auto reported = [=](Rows places) { return gold->readReported(inGold(places), column); };
    const auto counts = [=](Rows places) -> Result<TextColumn> {
        CUPEL_ASSIGN(const TextColumn values, reported(places));
        const bool isOfNumbers = isNumeric(gold->silver().columns[column]->type);
        TextColumn cells;
        for (size_t i = 0; i < values.size(); ++i)
            cells.append({isOfNumbers ? countedAs(Value::fromSpelled(values[i]), summary->definition) : "", true});
        return cells;
    };
    return typedTableOf(std::ssize(*own),
                        {textField(common::key, [=](int64_t place) { return keyTextOf(*gold, (*own)[place]); }),
                         {{gold->silver().columns[column]->name}, reported},
                         {headed("counted_as", "Counted as"), counts},
                         {headed("source_cell", "Source cell"),
                          [=](Rows places) { return sourceAddresses(*gold, inGold(places), column); }}},
                        [=](CellPosition cell) { return Subject{.column = column, .goldRow = (*own)[cell.row]}; })
        .listing;
}

} // namespace cupel
