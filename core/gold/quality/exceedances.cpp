#include "core/gold/quality/exceedances.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/base/time_limit.h"
#include "core/gold/quality/objectives.h"
#include "core/gold/results/result_reader.h"

namespace cupel {
namespace {

enum class Standing : uint8_t { Within, Undecided, Beyond };

/// A limit decides only if every value that it allows is on one side. Nothing that is not detected is below zero.
Standing standingOf(const Value& value, std::string_view bound, bool isMax)
{
    using enum Standing;
    if (bound.empty())
        return Undecided;
    if (value.isBelow() && !isMax && compareDecimals(bound, "0") <= 0)
        return Within;
    if (value.text.empty())
        return Undecided;
    const int beyond = isMax ? compareDecimals(value.text, bound) : compareDecimals(bound, value.text);
    if (!value.isCensored())
        return beyond > 0 ? Beyond : Within;
    if (value.isAbove() != isMax)
        return beyond > 0 ? Undecided : Within;
    return beyond > 0 || (beyond == 0 && !value.qualifier.ends_with('=')) ? Beyond : Undecided;
}

class StandardJudge {
public:
    StandardJudge(const Gold& gold, const Standard& standard, const Job& job)
        : m_gold(gold), m_standard(standard), m_column(gold.silver().columnIndex(standard.columnId)),
          m_limit(tr("The standard %1").arg(inQuotes(standard.name)), job)
    {
    }

    Status run(std::vector<Exceedance>& found)
    {
        const Silver& silver = m_gold.silver();
        CUPEL_ASSIGN(const Conversion conversion,
                     conversionTo(*silver.columns[m_column], m_standard.unit, *silver.bronze->catalog));
        for (int64_t first = 0; first < m_gold.rowCount(); first += recordsPerStep) {
            CUPEL_TRY(m_limit.failIfOver());
            std::vector<int64_t> rows = rowRange(first, std::min(m_gold.rowCount(), first + recordsPerStep));
            std::erase_if(rows, [&](int64_t row) { return m_gold.leadOf(row, m_column) < 0; });
            CUPEL_ASSIGN(const TextColumn values, valuesIn(rows));
            CUPEL_ASSIGN(const TextColumn applies,
                         valuesOf(m_standard.appliesWhen.isEmpty() ? "1" : m_standard.appliesWhen, rows, {}));
            for (const bool isMax : {false, true}) {
                const QString& bound = isMax ? m_standard.max : m_standard.min;
                CUPEL_ASSIGN(const TextColumn bounds,
                             bound.isEmpty() ? TextColumn() : valuesOf(bound, rows, conversion));
                for (size_t i = 0; i < bounds.size(); ++i) {
                    if (values[i].empty() || applies[i] == "0")
                        continue;
                    if (const Standing standing = standingOf(Value::fromSpelled(values[i]), bounds[i], isMax);
                        standing != Standing::Within)
                        found.push_back({{rows[i], m_column, m_gold.leadOf(rows[i], m_column)},
                                         &m_standard,
                                         std::string(values[i]),
                                         std::string(bounds[i]),
                                         isMax,
                                         standing == Standing::Beyond && !applies[i].empty()});
                }
            }
        }
        return {};
    }

    Result<TextColumn> boundsIn(Rows rows, bool isMax) const
    {
        const Silver& silver = m_gold.silver();
        CUPEL_ASSIGN(const Conversion conversion,
                     conversionTo(*silver.columns[m_column], m_standard.unit, *silver.bronze->catalog));
        CUPEL_ASSIGN(const TextColumn applies,
                     valuesOf(m_standard.appliesWhen.isEmpty() ? "1" : m_standard.appliesWhen, rows, {}));
        CUPEL_ASSIGN(const TextColumn all, valuesOf(isMax ? m_standard.max : m_standard.min, rows, conversion));
        TextColumn bounds;
        for (size_t i = 0; i < rows.size(); ++i)
            bounds.append(applies[i] == "0" ? std::string_view() : all[i]);
        return bounds;
    }

private:
    /// A non-detect with no limit of its own takes that of its details.
    Result<TextColumn> valuesIn(Rows rows) const
    {
        CUPEL_ASSIGN(const TextColumn reported, m_gold.readReported(rows, m_column));
        ResultReader reader(m_gold);
        TextColumn values;
        for (size_t i = 0; i < rows.size(); ++i) {
            const std::string limit = reported[i] == "ND"
                                          ? reader.limitOf({rows[i], m_column, m_gold.leadOf(rows[i], m_column)})
                                          : std::string();
            values.append(limit.empty() ? std::string(reported[i]) : '<' + limit);
        }
        return reader.status().map([&] { return values; });
    }

    /// Of a number or a formula, in each row.
    Result<TextColumn> valuesOf(const QString& text, Rows rows, const Conversion& conversion) const
    {
        constexpr int digits = 6;
        TextColumn cells;
        if (const std::string number = text.toStdString(); isPlainDecimal(number)) {
            const std::string converted = conversion.isIdentity() ? number : conversion.of(number);
            for (size_t i = 0; i < rows.size(); ++i)
                cells.append(converted);
            return cells;
        }
        CUPEL_ASSIGN(const Formula formula, parseFormula(text, m_gold.silver().columns, m_standard.name));
        CUPEL_TRY(m_gold.evaluate(formula, DataType::Numeric, rows, [&](size_t i, const Value& value, const QString&) {
            const std::string exact = value.text.empty() ? std::string() : conversion.of(value.text);
            cells.append(exact.empty() || exact == "0" ? exact : roundedTo(exact, magnitudeOf(exact) + 1 - digits));
            return m_limit.failIfOverAt(static_cast<int64_t>(i));
        }));
        return cells;
    }

    const Gold& m_gold;
    const Standard& m_standard;
    int m_column;
    TimeLimit m_limit;
};

} // namespace

QString Exceedance::message() const
{
    const QString side = isOfMax ? tr("above") : tr("below");
    if (bound.empty())
        return tr("Undecided: the bound of %1 cannot be worked out, as a value that it needs is missing.")
            .arg(inQuotes(standard->name));
    return (isCertain ? tr("Exceeds %1: it is %2 %3.") : tr("Undecided for %1: it may be %2 %3."))
        .arg(inQuotes(standard->name), side, toQString(bound));
}

Result<TextColumn> boundsOf(const Gold& gold, const Standard& standard, bool isMax, Rows rows, const Job& job)
{
    return StandardJudge(gold, standard, job).boundsIn(rows, isMax);
}

Result<std::vector<Exceedance>> findExceedances(const Gold& gold, const Job& job)
{
    const Silver& silver = gold.silver();
    std::vector<Exceedance> found;
    for (const Standard& standard : silver.bronze->catalog->all<Standard>())
        if (standard.dataset == silver.dataset && silver.columnIndex(standard.columnId) >= 0)
            CUPEL_TRY(StandardJudge(gold, standard, job).run(found));
    std::ranges::stable_sort(found, {},
                             [](const Exceedance& one) { return std::pair(one.result.row, one.result.column); });
    return found;
}

} // namespace cupel
