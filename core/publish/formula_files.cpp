#include "core/publish/catalog_files.h"

namespace cupel {

DataFiles formulaFiles(const Samples& samples, const RowRuleResults& rowRules)
{
    const Gold& gold = samples.gold();
    const Columns& columns = gold.silver().columns;
    DataFile inputs("formula_inputs", "canonical_column_id, input_id");
    for (int column = 0; column < std::ssize(columns); ++column)
        for (const int input : gold.inputsOf(column))
            inputs.add({columns[column]->columnId, columns[input]->columnId});

    DataFile broken("broken_rules", "sample_durable_key BIGINT, severity, rule, formula");
    for (const RowRuleResult& result : rowRules.all)
        if (result.rule)
            result.broken.forEach([&](int64_t row) {
                broken.add({qint64{samples.durableKey(row)}, nameOf(result.severity), result.rule->name,
                            result.rule->formula});
            });
    return DataFiles{inputs, broken};
}

} // namespace cupel
