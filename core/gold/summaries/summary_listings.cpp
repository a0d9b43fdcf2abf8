#include "core/base/text.h"
#include "core/gold/lineage/provenance.h"
#include "core/gold/summaries/summary.h"

namespace cupel {

TypedTable summaryTable(const SummarisedPtr& summary)
{
    const auto columnOf = [summary](int64_t row) { return summary->gold->silver().columns[summary->rows[row].column]; };
    std::vector<MadeColumn> columns{
        textField(headed("name", "Name"), [columnOf](int64_t row) { return columnOf(row)->name; })};
    for (int part = 0; part < std::ssize(summary->groups); ++part)
        columns.push_back(
            textField(summary->groups[part], [summary, part](int64_t row) { return summary->rows[row].group[part]; }));
    constexpr std::array statisticHeadings{"Count", "Mean", "Median", "Std. deviation", "Min", "Max"};
    const int firstStatistic = static_cast<int>(columns.size());
    for (const int statistic : summary->statistics)
        columns.push_back(textField(headed(statisticNames()[statistic], statisticHeadings[statistic],
                                           statistic == 0 ? DataType::Integer : DataType::Numeric),
                                    [summary, statistic](int64_t row) { return summary->rows[row].text(statistic); }));
    columns.push_back(textField(headed("unit", "Unit"), [columnOf](int64_t row) { return unitOf(*columnOf(row)); }));
    columns.push_back(textField(
        described(headed("non_detects", "Non-detects", DataType::Integer), tr("Values that are only a limit")),
        [summary](int64_t row) { return QString::number(summary->rows[row].censored); }));
    columns.push_back(textField(headed("non_detects_are", "Non-detects are"),
                                [summary](int64_t row) { return summary->nonDetectsOf(row); }));

    const auto subjectAt = [summary, firstStatistic](CellPosition cell) {
        const SummaryRow& row = summary->rows[cell.row];
        QString title = summary->titleOf(cell.row);
        if (const int place = cell.column - firstStatistic; place >= 0 && place < std::ssize(summary->statistics))
            title = tr("%1 of %2 = %3")
                        .arg(statisticNames()[summary->statistics[place]], title, row.text(summary->statistics[place]));
        return Subject{.aggregate = std::make_shared<const Aggregate>(
                           Aggregate{title, summary->describeValues(cell.row), valuesBehind(summary, cell.row)})};
    };
    TypedTable table = typedTableOf(std::ssize(summary->rows), std::move(columns), subjectAt);
    table.description = tr("A summary of gold. The standard deviation is that of a sample.");
    return table;
}

ListingPtr valuesBehind(const SummarisedPtr& summary, int64_t row)
{
    const int column = summary->rows[row].column;
    const Gold* gold = summary->gold.get();
    const auto inGold = [summary, row](Rows places) {
        std::vector<int64_t> rows;
        for (const int64_t place : places)
            rows.push_back(summary->rows[row].rows[place]);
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
    return typedTableOf(
               std::ssize(summary->rows[row].rows),
               {textField(common::key, [=](int64_t place) { return keyTextOf(*gold, summary->rows[row].rows[place]); }),
                {{gold->silver().columns[column]->name}, reported},
                {headed("counted_as", "Counted as"), counts},
                {headed("source_cell", "Source cell"),
                 [=](Rows places) { return sourceAddresses(*gold, inGold(places), column); }}},
               [=](CellPosition cell) {
                   return Subject{.column = column, .goldRow = summary->rows[row].rows[cell.row]};
               })
        .listing;
}

} // namespace cupel
