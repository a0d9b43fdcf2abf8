#include "core/base/job.h"
#include "core/base/text.h"
#include "core/gold/lineage/provenance.h"
#include "core/gold/star/star.h"

namespace cupel {
namespace {

struct Fact {
    int64_t row = 0;
    int column = 0;
    int64_t member = 0;
};

/// The measurements that have a value, by row and then by column. Only where each row's facts start is kept.
class Facts {
public:
    explicit Facts(SamplesPtr ofRows) : samples(std::move(ofRows)), gold(samples->gold()), silver(gold.silver())
    {
        for (int column = 0; column < std::ssize(silver.columns); ++column)
            if (isMeasurement(*silver.columns[column]))
                m_columns.push_back(column);
    }

    Status count(const Job& job)
    {
        std::vector<Fact> some;
        for (int64_t row = 0; row < gold.rowCount(); ++row) {
            CUPEL_TRY(row % recordsPerStep == 0 ? job.failIfCancelled() : Status());
            gather(row, some);
            m_starts.push_back(m_starts.back() + std::ssize(some));
        }
        return {};
    }

    int64_t total() const { return m_starts.back(); }

    std::vector<Fact> at(Rows numbers) const
    {
        std::vector<Fact> facts;
        facts.reserve(numbers.size());
        std::vector<Fact> ofRow;
        int64_t row = -1;
        for (const int64_t number : numbers) {
            if (row < 0 || number < m_starts[row] || number >= m_starts[row + 1]) {
                row = std::ranges::upper_bound(m_starts, number) - m_starts.begin() - 1;
                gather(row, ofRow);
            }
            facts.push_back(ofRow[number - m_starts[row]]);
        }
        return facts;
    }

    const SamplesPtr samples;
    const Gold& gold;
    const Silver& silver;

private:
    /// A rejected result wins the merge with no value, and is no fact.
    bool isRejected(int64_t member, int column) const
    {
        const auto [table, record] = silver.records.find(member);
        const std::map<Problem, Bitmap>& problems = silver.tables[table].columns[column]->problems;
        const auto rejected = problems.find(Problem::Rejected);
        return rejected != problems.end() && rejected->second.test(record);
    }

    void gather(int64_t row, std::vector<Fact>& facts) const
    {
        facts.clear();
        for (const int column : m_columns)
            if (const int64_t member = gold.winnerOf(row, column); member >= 0 && !isRejected(member, column))
                facts.push_back({row, column, member});
    }

    std::vector<int> m_columns;
    std::vector<int64_t> m_starts{0};
};
using FactsPtr = std::shared_ptr<const Facts>;

MadeColumn keyColumn(const FactsPtr& facts, TypedColumn column, const std::function<int64_t(const Fact&)>& keyOf)
{
    column.type = DataType::Integer;
    return {column, [facts, keyOf](Rows numbers) -> Result<TextColumn> {
                TextColumn cells;
                for (const Fact& fact : facts->at(numbers))
                    cells.appendNumber(keyOf(fact));
                return cells;
            }};
}

/// Reads each canonical column in one go, and deals the cells out to their facts.
MadeColumn valueColumn(const FactsPtr& facts, TypedColumn column,
                       const std::function<Result<TextColumn>(Rows members, int)>& read)
{
    return {std::move(column), [facts, read](Rows numbers) -> Result<TextColumn> {
                const std::vector<Fact> some = facts->at(numbers);
                std::vector<std::vector<int64_t>> members(facts->silver.columns.size());
                for (const Fact& fact : some)
                    members[fact.column].push_back(fact.member);
                std::vector<TextColumn> values(members.size());
                for (int index = 0; index < std::ssize(members); ++index) {
                    CUPEL_ASSIGN(values[index], members[index].empty() ? TextColumn() : read(members[index], index));
                    values[index].padTo(members[index].size());
                }
                std::vector<size_t> next(members.size());
                TextColumn cells;
                for (const Fact& fact : some)
                    cells.append(values[fact.column].cell(next[fact.column]++));
                return cells;
            }};
}

MadeColumn partColumn(const FactsPtr& facts, TypedColumn column, ValuePart part, bool isOfNumbers)
{
    return valueColumn(facts, std::move(column), [facts, part, isOfNumbers](Rows members, int index) {
        return isNumeric(facts->silver.columns[index]->type) == isOfNumbers
                   ? facts->gold.readMembers(members, index, part)
                   : TextColumn();
    });
}

} // namespace

Result<TypedTable> factTable(const SamplesPtr& samples, const Job& job)
{
    constexpr uint64_t momentsPerDay = 1'000'000;
    const auto facts = std::make_shared<Facts>(samples);
    CUPEL_TRY(facts->count(job));
    const Silver* silver = &facts->silver;
    std::vector<int64_t> analytes;
    for (const CanonicalColumn* column : silver->columns)
        analytes.push_back(analyteKey(*column));
    std::vector<int64_t> vendors;
    for (const BronzeTable& table : silver->bronze->tables)
        vendors.push_back(vendorKey(table.delivery->vendor));
    const auto units = [silver](Rows members, int column) {
        const std::string unit = unitOf(*silver->columns[column]).toStdString();
        TextColumn cells;
        for (size_t i = 0; i < members.size(); ++i)
            cells.append(unit);
        return cells;
    };
    const auto sources = [silver](Rows members, int column) {
        return readAscending(members, [&](Rows some) { return sourceAddresses(*silver, some, column); });
    };
    const auto subjectAt = [facts](CellPosition cell) {
        const Fact fact = facts->at({&cell.row, 1}).front();
        return Subject{.column = fact.column, .goldRow = fact.row};
    };
    TypedTable table = typedTableOf(
        facts->total(),
        {partColumn(facts, described(headed("value", "Value", DataType::Numeric), tr("Empty for a non-detect")),
                    ValuePart::Measurement, true),
         partColumn(facts, headed("qualifier", "Qualifier"), ValuePart::Qualifier, true),
         partColumn(facts,
                    described(headed("limit", "Limit", DataType::Numeric),
                              tr("What a non-detect is below, or a result above")),
                    ValuePart::Limit, true),
         valueColumn(facts, headed("unit", "Unit"), units),
         partColumn(facts, described(headed("value_text", "Text"), tr("A measurement that is not a number")),
                    ValuePart::Measurement, false),
         valueColumn(facts, headed("source_cell", "Source cell"), sources),
         keyColumn(facts,
                   described(headed("sample_key", "Sample key"), tr("The version of the sample when the value came")),
                   [samples](const Fact& fact) { return samples->keyOf(samples->versionAt(fact.row, fact.member)); }),
         keyColumn(facts, headed("sample_durable_key", "Durable key"),
                   [samples](const Fact& fact) { return samples->durableKey(fact.row); }),
         keyColumn(facts, headed("analyte_key", "Analyte key"),
                   [analytes](const Fact& fact) { return analytes[fact.column]; }),
         keyColumn(facts, headed("vendor_key", "Vendor key"),
                   [vendors, silver](const Fact& fact) { return vendors[silver->records.find(fact.member).part]; }),
         keyColumn(facts, described(headed("date_key", "Date key"), tr("The report date, or else the day received")),
                   [samples](const Fact& fact) {
                       return static_cast<int64_t>(samples->validFrom(fact.member) / momentsPerDay);
                   })},
        subjectAt);
    table.primaryKey = {"sample_durable_key", "analyte_key"};
    table.description = tr("A row for each value of a column of the category measurement.");
    return table;
}

} // namespace cupel
