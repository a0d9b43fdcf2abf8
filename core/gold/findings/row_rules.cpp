#include "core/gold/findings/row_rules.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/time_limit.h"
#include "core/gold/findings/limit_probe.h"
#include "core/gold/lineage/provenance.h"
#include "core/listing/typed_table.h"

namespace cupel {
namespace {

/// What a check finds in some of the rows.
struct Found {
    std::vector<int64_t> broken;
    int64_t undecided = 0;
    QString failure;
};

/// For the rows in which a rule is NULL.
Status probeLimits(const Gold& gold, const Formula& rule, Rows rows, const TimeLimit& limit, Found& found)
{
    found.undecided = std::ssize(rows);
    LimitProbe probe(rule);
    if (rows.empty() || !probe.canTell())
        return {};
    std::vector<TextColumn> cells;
    for (const Term& term : rule.terms) {
        CUPEL_ASSIGN(cells.emplace_back(), gold.readReported(rows, term.column));
    }
    std::vector<Value> values(cells.size());
    for (size_t i = 0; i < rows.size(); ++i) {
        CUPEL_TRY(limit.failIfOverAt(i));
        for (size_t term = 0; term < cells.size(); ++term)
            values[term] =
                isNumeric(rule.terms[term].type) ? Value::fromSpelled(cells[term][i]) : Value{cells[term][i]};
        if (probe.isBrokenBy(values)) {
            found.broken.push_back(rows[i]);
            --found.undecided;
        }
    }
    return {};
}

Status applyRule(const Gold& gold, const RowRuleResult& result, Rows rows, const TimeLimit& limit, Found& found)
{
    std::vector<int64_t> open;
    CUPEL_TRY(gold.evaluate(
        result.formula, DataType::Numeric, rows, [&](size_t i, const Value& value, const QString& failure) {
            found.failure = failure;
            if (value.problem != Problem::None || (!value.text.empty() && compareDecimals(value.text, "0") == 0))
                found.broken.push_back(rows[i]);
            else if (value.text.empty())
                open.push_back(rows[i]);
            return limit.failIfOverAt(i);
        }));
    return probeLimits(gold, result.formula, open, limit, found);
}

Status checkComputed(const Gold& gold, const RowRuleResult& result, std::vector<int64_t> rows, const TimeLimit& limit,
                     Found& found)
{
    std::erase_if(rows, [&](int64_t row) { return !gold.isOfWholeRow(row, result.computedColumn); });
    const DataType type = gold.silver().columns[result.computedColumn]->type;
    const ColumnRule* rule = result.columnRule;
    return gold.evaluate(result.formula, type, rows, [&](size_t i, const Value& value, const QString& failure) {
        found.failure = failure;
        if (rule ? rule->kind->isBrokenBy(*rule, {value, type, true}) : value.problem != Problem::None)
            found.broken.push_back(rows[i]);
        return limit.failIfOverAt(i);
    });
}

void addChecksOf(const Silver& silver, int column, const Formula& formula, std::vector<RowRuleResult>& checks)
{
    const QString& name = silver.columns[column]->name;
    checks.push_back({name, nullptr, column, nullptr, formula});
    // A column's rules are the same in each table.
    const auto table = std::ranges::find_if(
        silver.tables, [&](const SilverTable& one) { return !one.columns.empty() && one.columns[column]; });
    if (table == silver.tables.end())
        return;
    for (const ColumnRule& rule : table->columns[column]->plan.rules)
        if (rule.kind->isBrokenBy)
            checks.push_back({name, nullptr, column, &rule, formula, rule.severity});
}

Status run(const Gold& gold, RowRuleResult& result, const Job& job)
{
    const TimeLimit limit(tr("The formula %1").arg(inQuotes(result.formula.text)), job);
    std::mutex mutex;
    return parallelFor((gold.rowCount() + recordsPerStep - 1) / recordsPerStep, [&](size_t step) -> Status {
        CUPEL_TRY(job.failIfCancelled());
        const int64_t first = static_cast<int64_t>(step) * recordsPerStep;
        const std::vector<int64_t> rows = rowRange(first, std::min(gold.rowCount(), first + recordsPerStep));
        Found found;
        CUPEL_TRY(result.rule ? applyRule(gold, result, rows, limit, found)
                              : checkComputed(gold, result, rows, limit, found));
        const std::lock_guard lock(mutex);
        result.undecided += found.undecided;
        result.failure = std::max(result.failure, found.failure);
        for (const int64_t row : found.broken)
            result.broken.set(row);
        return {};
    });
}

Result<QString> valuesIn(const Gold& gold, const RowRuleResult& result, int64_t row)
{
    std::vector<int> columns = result.formula.columns();
    if (!result.rule)
        columns.insert(columns.begin(), result.computedColumn);
    QStringList parts;
    for (const int column : columns) {
        CUPEL_ASSIGN(const TextColumn value, gold.readReported({&row, 1}, column));
        parts << gold.silver().columns[column]->name + " = " + (value[0].empty() ? tr("(empty)") : toQString(value[0]));
    }
    return parts.join(", ");
}

} // namespace

QString RowRuleResult::message() const
{
    if (rule)
        return tr("The row breaks the rule %1: %2").arg(inQuotes(rule->name), rule->formula) +
               (failure.isEmpty() ? QString() : ". " + tr("In some rows it cannot be worked out: %1.").arg(failure));
    if (columnRule)
        return messageOf(problemOf(*columnRule->kind), tr("The value computed from the merged row"), name,
                         columnRule->detail);
    return tr("The formula cannot be worked out from the merged row: %1.").arg(failure);
}

int64_t RowRuleResults::count(Severity severity) const
{
    int64_t total = 0;
    for (const RowRuleResult& result : all)
        total += result.severity == severity ? result.broken.count() : 0;
    return total;
}

CellMark RowRuleResults::markOf(int64_t row, int column) const
{
    CellMark mark;
    for (const RowRuleResult& result : all) {
        if (result.broken.test(row) && std::ranges::count(result.columns(), column) > 0) {
            mark.severity = std::max(mark.severity, result.severity);
            mark.message += (mark.message.isEmpty() ? "" : " | ") + result.message();
        }
    }
    return mark;
}

Result<RowRuleResultsPtr> applyRowRules(const Gold& gold, const Job& job)
{
    const Silver& silver = gold.silver();
    auto found = std::make_shared<RowRuleResults>();
    for (const RowRule& rule : silver.bronze->catalog->all<RowRule>()) {
        if (rule.dataset != silver.dataset)
            continue;
        CUPEL_ASSIGN(Formula formula, parseFormula(rule.formula, silver.columns, rule.name));
        found->all.push_back({rule.name, &rule, -1, nullptr, std::move(formula), rule.severity});
    }
    for (const auto& [column, formula] : silver.computed)
        if (gold.recordCount() > gold.rowCount() && !gold.silver().columns[column]->isKey)
            addChecksOf(silver, column, formula, found->all);
    for (RowRuleResult& result : found->all)
        CUPEL_TRY(run(gold, result, job));
    return found;
}

ListingPtr brokenRulesListing(GoldPtr gold, RowRuleResultsPtr rowRules)
{
    struct Breaks {
        GoldPtr gold;
        RowRuleResultsPtr rowRules;
        std::vector<std::pair<const RowRuleResult*, int64_t>> rows;
    };
    const auto all = std::make_shared<Breaks>(Breaks{std::move(gold), std::move(rowRules)});
    for (const RowRuleResult& result : all->rowRules->all)
        result.broken.forEach([&](int64_t row) { all->rows.emplace_back(&result, row); });
    const auto field = [&](const TypedColumn& column,
                           const std::function<Result<QString>(const Gold&, const RowRuleResult&, int64_t)>& text) {
        return textField(column, [all, text](int64_t row) {
            return text(*all->gold, *all->rows[row].first, all->rows[row].second);
        });
    };
    const auto subjectAt = [all](CellPosition cell) {
        const std::vector<int> columns = all->rows[cell.row].first->columns();
        return Subject{.column = columns.empty() ? 0 : columns.front(), .goldRow = all->rows[cell.row].second};
    };
    return typedTableOf(std::ssize(all->rows),
                        {field(common::severity, [](const Gold&, const RowRuleResult& result,
                                                    int64_t) { return nameOf(result.severity); }),
                         field(headed("rule", "Rule"),
                               [](const Gold&, const RowRuleResult& result, int64_t) { return result.name; }),
                         field(common::key,
                               [](const Gold& own, const RowRuleResult&, int64_t row) { return keyTextOf(own, row); }),
                         field(headed("values", "Values"), valuesIn),
                         field(common::message,
                               [](const Gold&, const RowRuleResult& result, int64_t) { return result.message(); })},
                        subjectAt)
        .listing;
}

} // namespace cupel
