#include "core/gold/lineage/provenance.h"
#include "core/gold/results/result_columns.h"
#include "core/gold/star/star.h"

namespace cupel {
namespace {

MadeColumn keyColumn(const ResultsPtr& facts, TypedColumn column, const std::function<int64_t(const LabResult&)>& keyOf)
{
    column.type = DataType::Integer;
    return {column, [facts, keyOf](Rows numbers) -> Result<TextColumn> {
                TextColumn cells;
                // Most keys are long, and the same as the one before.
                int64_t last = -1;
                std::string digits;
                for (const LabResult& fact : facts->at(numbers)) {
                    if (const int64_t key = keyOf(fact); std::exchange(last, key) != key)
                        digits = std::to_string(key);
                    cells.append({digits, true});
                }
                return cells;
            }};
}

std::vector<MadeColumn> factValues(const ResultsPtr& facts, const ResultColumns& made)
{
    const auto partColumn = [&](TypedColumn column, ValuePart part, bool isOfNumbers) {
        return made.grouped(std::move(column), [facts, part, isOfNumbers](std::span<const LabResult> some) {
            return isNumeric(facts->silver().columns[some.front().column]->type) == isOfNumbers
                       ? facts->read(some, part)
                       : TextColumn();
        });
    };
    const auto units = [facts](std::span<const LabResult> some) {
        const std::string unit = unitOf(*facts->silver().columns[some.front().column]).toStdString();
        TextColumn cells;
        for (size_t i = 0; i < some.size(); ++i)
            cells.append(unit);
        return cells;
    };
    const auto sources = [facts](std::span<const LabResult> some) {
        return sourceAddresses(facts->gold(), fieldOf(some, &LabResult::row), some.front().column);
    };
    return {partColumn(described(headed("value", "Value", DataType::Numeric), tr("Empty for a non-detect")),
                       ValuePart::Measurement, true),
            partColumn(headed("qualifier", "Qualifier"), ValuePart::Qualifier, true),
            partColumn(described(headed("limit", "Limit", DataType::Numeric),
                                 tr("What a non-detect is below, or a result above")),
                       ValuePart::Limit, true),
            made.grouped(headed("unit", "Unit"), units),
            partColumn(described(headed("value_text", "Text"), tr("A measurement that is not a number")),
                       ValuePart::Measurement, false),
            made.grouped(headed("source_cell", "Source cell"), sources)};
}

std::vector<MadeColumn> factKeys(const ResultsPtr& facts, const SamplesPtr& samples)
{
    constexpr uint64_t momentsPerDay = 1'000'000;
    const Silver* silver = &facts->silver();
    std::vector<int64_t> analytes;
    for (const CanonicalColumn* column : silver->columns)
        analytes.push_back(analyteKey(*column));
    std::vector<int64_t> vendors;
    for (const BronzeTable& table : silver->bronze->tables)
        vendors.push_back(vendorKey(table.delivery->vendor));
    return {
        keyColumn(
            facts, described(headed("sample_key", "Sample key"), tr("The version of the sample when the value came")),
            [samples](const LabResult& fact) { return samples->keyOf(samples->versionAt(fact.row, fact.member)); }),
        keyColumn(facts, headed("sample_durable_key", "Durable key"),
                  [samples](const LabResult& fact) { return samples->durableKey(fact.row); }),
        keyColumn(facts, headed("analyte_key", "Analyte key"),
                  [analytes](const LabResult& fact) { return analytes[fact.column]; }),
        keyColumn(facts, headed("vendor_key", "Vendor key"),
                  [vendors, silver](const LabResult& fact) { return vendors[silver->records.find(fact.member).part]; }),
        keyColumn(facts, described(headed("date_key", "Date key"), tr("The report date, or else the day received")),
                  [samples](const LabResult& fact) {
                      return static_cast<int64_t>(samples->validFrom(fact.member) / momentsPerDay);
                  })};
}

} // namespace

Result<TypedTable> factTable(const SamplesPtr& samples, const Job& job)
{
    CUPEL_ASSIGN(const ResultsPtr facts, Results::of(GoldPtr(samples, &samples->gold()), job));
    const ResultColumns made(facts, [facts](Rows rows) { return facts->at(rows); });
    std::vector<MadeColumn> columns = factValues(facts, made);
    for (const std::vector<MadeColumn>& more : {factKeys(facts, samples), made.details()})
        columns.insert(columns.end(), more.begin(), more.end());
    TypedTable table = typedTableOf(facts->ordinaryCount(), std::move(columns), made.subjects());
    table.primaryKey = {"sample_durable_key", "analyte_key"};
    table.description = tr("A row for each value of a column of the category measurement.");
    return table;
}

} // namespace cupel
