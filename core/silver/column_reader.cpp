#include "core/silver/column_reader.h"
#include "core/silver/column_scan.h"

namespace cupel {

ColumnReader::ColumnReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                           std::span<const SourceHabits> habits)
    : m_table(table), m_plan(plan)
{
    m_sources.reserve(plan.sources.size());
    for (size_t source = 0; source < plan.sources.size(); ++source)
        m_sources.emplace_back(store, table, plan, plan.sources[source], habits[source]);
    for (const ColumnScanPtr& input : plan.inputs)
        m_inputs.push_back(input ? std::make_unique<ColumnReader>(input->reader(store, table)) : nullptr);
    if (plan.isComputed())
        m_evaluator = std::make_unique<FormulaEvaluator>(plan.formula, plan.type);
}

Outcome ColumnReader::compute(int64_t record)
{
    Outcome outcome{.isFallback = true};
    m_texts.clear();
    Outcome input;
    size_t next = 0;
    int column = -1;
    for (const Term& term : m_plan.formula.terms) {
        if (std::exchange(column, term.column) != term.column) {
            input = m_inputs[next] ? m_inputs[next]->read(record) : Outcome();
            ++next;
            outcome.hasInputCell |= input.hasCell();
            outcome.isFallback = outcome.isFallback && (input.isFallback || !input.value.isPresent());
            // The input has its own finding, and must not pass for an empty value.
            if (severityOf(input.value.problem) == Severity::Fatal && !input.value.isPresent())
                return {};
        }
        m_texts.push_back(input.value.part(term.part));
    }
    outcome.value = m_evaluator->evaluate(m_texts);
    return outcome;
}

Outcome ColumnReader::read(int64_t record)
{
    if (m_evaluator)
        return compute(record);

    Outcome outcome;
    bool isFound = false;
    for (size_t source = 0; source < m_sources.size(); ++source) {
        const int attribute = m_plan.sources[source].cell.attribute;
        if (!hasCell(m_table, attribute, record))
            continue;
        const Value value = m_sources[source].read(record);
        const bool holdsSomething = value.isPresent() || value.problem != Problem::None;
        if (!isFound && (holdsSomething || outcome.attribute < 0))
            outcome = {value, attribute};
        else if (holdsSomething && outcome.rival < 0 &&
                 (value.problem != Problem::None || value.qualifier != outcome.value.qualifier ||
                  comparable(value.text, m_plan.type) != comparable(outcome.value.text, m_plan.type)))
            outcome.rival = attribute;
        isFound |= holdsSomething;
    }
    if (!isFound && !m_plan.fallback.empty()) {
        outcome.value.text = m_plan.fallback;
        outcome.isFallback = true;
    }
    return outcome;
}

SourceReader& ColumnReader::sourceOf(int attribute)
{
    return m_sources[m_plan.sourceIndex(attribute)];
}

QString ColumnReader::detailOf(const Outcome& outcome)
{
    return m_evaluator ? m_evaluator->failure() : sourceOf(outcome.attribute).detailOf(outcome.value.problem);
}

Status ColumnReader::status() const
{
    for (const SourceReader& source : m_sources)
        CUPEL_TRY(source.status());
    for (const auto& input : m_inputs)
        CUPEL_TRY(input ? input->status() : Status());
    return {};
}

} // namespace cupel
