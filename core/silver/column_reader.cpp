#include "core/silver/column_reader.h"

namespace cupel {

ColumnReader::ColumnReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                           std::span<const SourceHabits> habits)
    : m_table(table), m_plan(plan)
{
    m_sources.reserve(plan.sources.size());
    for (size_t source = 0; source < plan.sources.size(); ++source)
        m_sources.emplace_back(store, table, plan, plan.sources[source], habits[source]);
}

Outcome ColumnReader::read(int64_t record)
{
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
    const auto source =
        std::ranges::find(m_plan.sources, attribute, [](const Source& one) { return one.cell.attribute; });
    return m_sources[source - m_plan.sources.begin()];
}

Status ColumnReader::status() const
{
    for (const SourceReader& source : m_sources)
        CUPEL_TRY(source.status());
    return {};
}

} // namespace cupel
