#include "core/gold/lineage/provenance.h"
#include "core/gold/results/result_reader.h"
#include "core/publish/catalog_files.h"

namespace cupel {

namespace {

Status addWholeRows(DataFile& file, const Samples& samples, int column, std::vector<int64_t> rows)
{
    const Gold& gold = samples.gold();
    std::erase_if(rows, [&](int64_t row) { return !gold.isOfWholeRow(row, column); });
    CUPEL_ASSIGN(const TextColumn values, gold.read(rows, column));
    CUPEL_ASSIGN(const TextColumn sources, sourceAddresses(gold, rows, column));
    ResultReader reader(gold);
    for (size_t i = 0; i < rows.size(); ++i) {
        const int64_t lead = gold.leadOf(rows[i], column);
        const auto givesLead = [&](int input) {
            return !gold.silver().columns[input]->isKey && gold.winnerOf(rows[i], input) == lead;
        };
        file.add({qint64{samples.durableKey(rows[i])}, gold.silver().columns[column]->columnId, toQString(values[i]),
                  toQString(sources[i]), qint64{std::ssize(gold.membersOf(rows[i]))},
                  gold.silver().columns[*std::ranges::find_if(gold.inputsOf(column), givesLead)]->columnId,
                  toQString(reader.joinedDetails({rows[i], column, lead}))});
    }
    return reader.status();
}

} // namespace

Result<DataFiles> formulaFiles(const Samples& samples, const RowRuleResults& rowRules, const Job& job)
{
    const Gold& gold = samples.gold();
    const Columns& columns = gold.silver().columns;
    DataFile inputs("formula_inputs", "canonical_column_id, input_id");
    for (int column = 0; column < std::ssize(columns); ++column)
        for (const int input : gold.inputsOf(column))
            inputs.add({columns[column]->columnId, columns[input]->columnId});

    DataFile broken("broken_rules", "sample_durable_key BIGINT, severity, rule, formula");
    for (const RowRuleResult& result : rowRules.all)
        result.broken.forEach([&](int64_t row) {
            broken.add({qint64{samples.durableKey(row)}, nameOf(result.severity), result.name, result.formula.text});
        });
    DataFile whole(
        "whole_row_values",
        "sample_durable_key BIGINT, canonical_column_id, value, source_cell, record_count BIGINT, lead_id, details");
    for (int column = 0; column < std::ssize(columns); ++column) {
        for (int64_t first = 0; gold.followsInputs(column) && first < gold.rowCount(); first += recordsPerStep) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_TRY(addWholeRows(whole, samples, column,
                                   rowRange(first, std::min(gold.rowCount(), first + recordsPerStep))));
        }
    }
    return DataFiles{inputs, broken, whole};
}

} // namespace cupel
