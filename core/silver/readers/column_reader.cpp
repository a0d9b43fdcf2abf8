#include "core/silver/readers/column_reader.h"

#include "core/silver/scans/column_scan.h"

namespace cupel {

ColumnReader::ColumnReader(const ChunkStore& store, const Table& table, const ColumnScan& scan)
    : m_store(store), m_table(table), m_plan(scan.plan), m_conventions(scan.conventions), m_notPlain(scan.notPlain),
      m_scan(scan)
{
    if (scan.hasPlainCells)
        m_plain.emplace(store, table, m_plan.sources.front().cell.attribute);
    for (const ColumnScanPtr& input : m_plan.inputs)
        m_inputs.push_back(input ? std::make_unique<ColumnReader>(store, table, *input) : nullptr);
    if (m_plan.isComputed())
        m_evaluator = std::make_unique<FormulaEvaluator>(m_plan.formula, m_plan.type);
}

std::vector<SourceReader>& ColumnReader::sources()
{
    if (m_sources.empty()) {
        m_sources.reserve(m_conventions.size());
        for (size_t source = 0; source < m_conventions.size(); ++source)
            m_sources.emplace_back(m_store, m_table, m_plan, m_plan.sources[source], m_conventions[source]);
    }
    return m_sources;
}

std::string_view ColumnReader::plainAt(int64_t record)
{
    return m_scan.plainValueOf(m_plain ? m_plain->at(record).text : "", m_plainBuffer);
}

bool ColumnReader::mayHaveValue(int64_t record) const
{
    const auto givesCell = [&](const Source& source) { return hasCell(m_table, source.cell.attribute, record); };
    return m_evaluator || !m_plan.fallback.empty() || std::ranges::any_of(m_plan.sources, givesCell);
}

Value ColumnReader::valueAt(int64_t record)
{
    if (!m_scan.present.test(record) && m_scan.problems.empty())
        return {};
    if (m_plain && !m_notPlain.test(record))
        return {plainAt(record)};
    record = m_scan.repeats.lastAbsentUpTo(record);
    if (record != m_lastRecord) {
        const std::optional<Value> kept = m_scan.kept ? m_scan.kept->find(record, m_keptHint) : std::nullopt;
        m_lastValue = kept ? *kept : evaluate(record).value;
        m_lastRecord = record;
    }
    return m_lastValue;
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

Outcome ColumnReader::evaluate(int64_t record)
{
    m_lastRecord = -1;
    if (m_evaluator)
        return compute(record);
    if (sources().size() == 1 && m_plan.fallback.empty() &&
        hasCell(m_table, m_plan.sources.front().cell.attribute, record))
        return {m_sources.front().read(record), m_plan.sources.front().cell.attribute};

    Outcome outcome;
    bool isFound = false;
    for (size_t source = 0; source < m_sources.size(); ++source) {
        const int attribute = m_plan.sources[source].cell.attribute;
        if (!hasCell(m_table, attribute, record))
            continue;
        const Value value = m_sources[source].read(record);
        const bool holdsSomething = value.isPresent() || value.problem != Problem::None;
        const bool isWorse =
            m_plan.isDetail && value.problem != Problem::None && outcome.value.problem == Problem::None;
        if (isWorse || (!isFound && (holdsSomething || outcome.attribute < 0)))
            outcome = {value, attribute};
        else if (holdsSomething && outcome.rival < 0 && !m_plan.isDetail &&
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
    m_lastRecord = -1;
    return sources()[m_plan.sourceIndex(attribute)];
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
    return m_plain ? m_plain->status() : Status();
}

} // namespace cupel
