#include "core/gold/row_checks.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/time_limit.h"
#include "core/gold/provenance.h"
#include "core/gold/typed_table.h"

namespace cupel {
namespace {

/// Calls `visit(i, value, failure)` with the formula's value in `rows[i]`.
template <class Visit>
Status evaluateRows(const Gold& gold, const Formula& formula, DataType type, Rows rows, const TimeLimit& limit,
                    const Visit& visit)
{
    std::vector<TextColumn> cells;
    for (const Term& term : formula.terms) {
        CUPEL_ASSIGN(cells.emplace_back(), gold.read(rows, term.column, term.part));
    }
    FormulaEvaluator evaluator(formula, type);
    std::vector<std::string_view> texts(cells.size());
    for (size_t i = 0; i < rows.size(); ++i) {
        CUPEL_TRY(limit.checkAt(i));
        for (size_t term = 0; term < cells.size(); ++term)
            texts[term] = cells[term][i];
        const Value value = evaluator.evaluate(texts);
        visit(i, value, evaluator.failure());
    }
    return {};
}

/// What a check finds in some of the rows.
struct Found {
    std::vector<int64_t> broken;
    int64_t undecided = 0;
    QString failure;
};

Status checkRule(const Gold& gold, const RowCheck& check, Rows rows, const TimeLimit& limit, Found& found)
{
    return evaluateRows(
        gold, check.formula, DataType::Numeric, rows, limit, [&](size_t i, const Value& value, const QString& failure) {
            found.failure = failure;
            if (value.problem != Problem::None || (!value.text.empty() && compareDecimals(value.text, "0") == 0))
                found.broken.push_back(rows[i]);
            else if (value.text.empty())
                ++found.undecided;
        });
}

Status checkComputed(const Gold& gold, const RowCheck& check, std::vector<int64_t> rows, const TimeLimit& limit,
                     Found& found)
{
    std::erase_if(rows, [&](int64_t row) { return gold.membersOf(row).size() == 1; });
    if (rows.empty())
        return {};
    const DataType type = gold.silver().columns[check.computedColumn]->type;
    CUPEL_ASSIGN(const TextColumn shown, gold.read(rows, check.computedColumn, ValuePart::Measurement));
    return evaluateRows(gold, check.formula, type, rows, limit, [&](size_t i, const Value& value, const QString&) {
        if (comparable(value.part(ValuePart::Measurement), type) != comparable(shown[i], type))
            found.broken.push_back(rows[i]);
    });
}

Status run(const Gold& gold, RowCheck& check, const Job& job)
{
    const TimeLimit limit(tr("The formula %1").arg(inQuotes(check.formula.text)), job);
    std::mutex mutex;
    return parallelFor((gold.rowCount() + recordsPerStep - 1) / recordsPerStep, [&](size_t step) -> Status {
        CUPEL_TRY(job.check());
        const int64_t first = static_cast<int64_t>(step) * recordsPerStep;
        const std::vector<int64_t> rows = rowRange(first, std::min(gold.rowCount(), first + recordsPerStep));
        Found found;
        CUPEL_TRY(check.rule ? checkRule(gold, check, rows, limit, found)
                             : checkComputed(gold, check, rows, limit, found));
        const std::lock_guard lock(mutex);
        check.undecided += found.undecided;
        check.failure = std::max(check.failure, found.failure);
        for (const int64_t row : found.broken)
            check.broken.set(row);
        return {};
    });
}

Result<QString> valuesIn(const Gold& gold, const RowCheck& check, int64_t row)
{
    std::vector<int> columns = check.formula.columns();
    if (!check.rule)
        columns.insert(columns.begin(), check.computedColumn);
    QStringList parts;
    for (const int column : columns) {
        CUPEL_ASSIGN(const TextColumn value, gold.readReported({&row, 1}, column));
        parts << gold.silver().columns[column]->name + " = " + (value[0].empty() ? tr("(empty)") : toQString(value[0]));
    }
    return parts.join(", ");
}

} // namespace

QString RowCheck::message() const
{
    if (rule)
        return tr("The row breaks the rule %1: %2").arg(inQuotes(rule->name), rule->formula) +
               (failure.isEmpty() ? QString() : ". " + tr("In some rows it cannot be worked out: %1.").arg(failure));
    return tr("The inputs come from different records, so the formula is not computed for this row. A saved query "
              "computes on whole rows.");
}

int64_t RowChecks::count(Severity severity) const
{
    int64_t total = 0;
    for (const RowCheck& check : checks)
        total += check.severity == severity ? check.broken.count() : 0;
    return total;
}

CellMark RowChecks::markOf(int64_t row, int column) const
{
    CellMark mark;
    for (const RowCheck& check : checks) {
        if (check.broken.test(row) && std::ranges::count(check.columns(), column) > 0) {
            mark.severity = std::max(mark.severity, check.severity);
            mark.message += (mark.message.isEmpty() ? "" : " | ") + check.message();
        }
    }
    return mark;
}

Result<RowChecksPtr> checkRows(const Gold& gold, const Job& job)
{
    const Silver& silver = gold.silver();
    auto found = std::make_shared<RowChecks>();
    for (const RowRule& rule : silver.bronze->catalog->all<RowRule>()) {
        if (rule.dataset != silver.dataset)
            continue;
        CUPEL_ASSIGN(Formula formula, parseFormula(rule.formula, silver.columns, rule.name));
        found->checks.push_back({&rule, -1, std::move(formula), severityNamed(rule.severity)});
    }
    for (const auto& [column, formula] : silver.computed)
        if (gold.recordCount() > gold.rowCount() && !gold.silver().columns[column]->isKey)
            found->checks.push_back({nullptr, column, formula});
    for (RowCheck& check : found->checks)
        CUPEL_TRY(run(gold, check, job));
    return found;
}

ListingPtr brokenRulesListing(GoldPtr gold, RowChecksPtr checks)
{
    struct Breaks {
        GoldPtr gold;
        RowChecksPtr checks;
        std::vector<std::pair<const RowCheck*, int64_t>> rows;
    };
    const auto all = std::make_shared<Breaks>(Breaks{std::move(gold), std::move(checks)});
    for (const RowCheck& check : all->checks->checks)
        check.broken.forEach([&](int64_t row) { all->rows.emplace_back(&check, row); });
    const auto field = [&](const char* name,
                           const std::function<Result<QString>(const Gold&, const RowCheck&, int64_t)>& text) {
        return textField({name}, [all, text](int64_t row) {
            return text(*all->gold, *all->rows[row].first, all->rows[row].second);
        });
    };
    const auto subjectAt = [all](CellPosition cell) {
        const std::vector<int> columns = all->rows[cell.row].first->columns();
        return Subject{.column = columns.empty() ? 0 : columns.front(), .goldRow = all->rows[cell.row].second};
    };
    return typedTableOf(
               std::ssize(all->rows),
               {field("severity", [](const Gold&, const RowCheck& check, int64_t) { return nameOf(check.severity); }),
                field("rule",
                      [](const Gold& own, const RowCheck& check, int64_t) {
                          return check.rule ? check.rule->name : own.silver().columns[check.computedColumn]->name;
                      }),
                field("key", [](const Gold& own, const RowCheck&, int64_t row) { return keyTextOf(own, row); }),
                field("values", valuesIn),
                field("message", [](const Gold&, const RowCheck& check, int64_t) { return check.message(); })},
               subjectAt)
        .listing;
}

} // namespace cupel
