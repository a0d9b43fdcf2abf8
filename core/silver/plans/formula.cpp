#include "core/silver/plans/formula.h"

#include "core/base/text.h"

#include "core/catalog/categories.h"
#include <QSet>

namespace cupel {
namespace {

std::vector<Variable> variablesOf(const std::vector<Term>& terms)
{
    using enum Variable::Kind;
    std::vector<Variable> variables;
    for (const Term& term : terms)
        variables.push_back({term.name, term.type == DataType::Boolean   ? Boolean
                                        : term.type == DataType::Integer ? Whole
                                        : isNumeric(term.type)           ? Number
                                                                         : Text});
    return variables;
}

} // namespace

std::vector<Term> termsOf(const Columns& columns)
{
    QSet<QString> taken;
    for (const CanonicalColumn* column : columns)
        taken << column->name.toLower();
    std::vector<Term> terms;
    for (int index = 0; index < std::ssize(columns); ++index) {
        const auto addPart = [&](const char* suffix, ValuePart part, DataType type) {
            QString name = columns[index]->name + suffix;
            while (taken.contains(name.toLower()))
                name += '_';
            taken << name.toLower();
            terms.push_back({name, index, part, type});
        };
        terms.push_back({columns[index]->name, index, ValuePart::Measurement, columns[index]->type});
        if (isNumeric(columns[index]->type)) {
            addPart("_qualifier", ValuePart::Qualifier, DataType::String);
            addPart("_limit", ValuePart::Limit, DataType::Numeric);
        }
    }
    return terms;
}

std::vector<Term> wideTermsOf(const Columns& columns)
{
    std::vector<Term> terms = termsOf(columns);
    std::erase_if(terms, [&](const Term& term) { return !isInWideGold(*columns[term.column]); });
    return terms;
}

TypedColumn typedColumnOf(const Term& term, const CanonicalColumn& column)
{
    return {term.name, term.type, term.part == ValuePart::Qualifier ? QString() : unitOf(column),
            term.part == ValuePart::Measurement ? column.description : QString()};
}

std::vector<int> Formula::columns() const
{
    std::vector<int> indexes;
    for (const Term& term : terms)
        if (indexes.empty() || indexes.back() != term.column)
            indexes.push_back(term.column);
    return indexes;
}

Result<Formula> parseFormula(const QString& text, const Columns& columns, const QString& owner)
{
    const std::vector<Term> terms = termsOf(columns);
    const Result<std::vector<int>> used = RowExpression::variablesIn(text, variablesOf(terms));
    if (!used) {
        // The word that SQLite stumbles on may be the first after the steward's text.
        const QString cause =
            used.error().cause.startsWith("near \"THEN\"") && !text.contains("then", Qt::CaseInsensitive)
                ? tr("it is not complete")
                : used.error().cause;
        return fail(tr("The formula of %1 would not work: %2.").arg(inQuotes(owner), cause),
                    tr("Change the formula. Text goes in 'single' quotes, and a name with spaces in \"double\" ones."));
    }
    Formula formula{text};
    for (const int index : *used)
        formula.terms.push_back(terms[index]);
    return formula;
}

Result<std::vector<std::pair<int, Formula>>> computedColumns(const Columns& columns)
{
    std::map<int, Formula> waiting;
    for (int index = 0; index < std::ssize(columns); ++index) {
        if (!columns[index]->formula.isEmpty()) {
            CUPEL_ASSIGN(waiting[index], parseFormula(columns[index]->formula, columns, columns[index]->name));
        }
    }
    std::vector<std::pair<int, Formula>> ordered;
    while (!waiting.empty()) {
        const auto ready = std::ranges::find_if(waiting, [&](const auto& entry) {
            return std::ranges::none_of(entry.second.terms,
                                        [&](const Term& term) { return waiting.contains(term.column); });
        });
        if (ready == waiting.end()) {
            QStringList names;
            for (const auto& entry : waiting)
                names << inQuotes(columns[entry.first]->name);
            return fail(tr("The formulas of these columns go in a circle: %1.").arg(names.join(", ")),
                        tr("A column cannot be computed from itself. Change a formula."));
        }
        ordered.emplace_back(*ready);
        waiting.erase(ready);
    }
    return ordered;
}

QString renameInFormula(const QString& text, const Columns& columns, const CanonicalColumn& renamed)
{
    Columns after = columns;
    const auto place = std::ranges::find(after, renamed.id, &CanonicalColumn::id);
    CanonicalColumn onlyRenamed = **place;
    onlyRenamed.name = renamed.name;
    *place = &onlyRenamed;
    QStringList names;
    for (const Term& term : termsOf(after))
        names << term.name;
    return RowExpression::renamed(text, variablesOf(termsOf(columns)), names).value_or(text);
}

FormulaEvaluator::FormulaEvaluator(const Formula& formula, DataType type)
    : m_expression(RowExpression::compile(formula.text, variablesOf(formula.terms))), m_type(type)
{
}

Value FormulaEvaluator::evaluate(std::span<const std::string_view> texts)
{
    static const Conventions plain;
    const Result<CellText> result = m_expression ? m_expression->evaluate(texts) : Failure(m_expression.error());
    const Value value = result ? readValue(*result, m_type, plain, m_buffer) : Value();
    if (result && value.problem == Problem::None)
        return value;
    m_failure = result ? tr("it gives %1, which is no %2 value").arg(inQuotes(toQString(result->text)), nameOf(m_type))
                       : result.error().cause;
    return {.problem = Problem::FormulaFailed};
}

} // namespace cupel
