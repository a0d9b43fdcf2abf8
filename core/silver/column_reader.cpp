#include "core/silver/column_reader.h"

#include "core/base/text.h"
#include "core/read/layout/header.h"

namespace cupel {
namespace {

bool clash(const QString& a, const QString& b)
{
    return !a.isEmpty() && !b.isEmpty() && !isSameUnit(a, b);
}

bool isNonDetectFlag(std::string_view flag)
{
    return equalsIgnoringCase(flag, "u") || equalsIgnoringCase(flag, "uj") || flag == "<" ||
           takeQualifier(flag) == "ND";
}

bool isReadable(const Value& value)
{
    return severityOf(value.problem) != Severity::Fatal;
}

} // namespace

ColumnReader::ColumnReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                           std::span<const Conventions> conventions)
    : m_table(table), m_plan(plan), m_conventions(conventions)
{
    m_inputs.reserve(plan.sources.size());
    for (const Source& source : plan.sources) {
        const bool isResult = table.slotOf(source.attribute) == table.parts.value;
        const QString& stated =
            isResult && table.parts.unit >= 0 ? source.unit : table.attributes[source.attribute].unit;
        m_inputs.push_back({RecordCursor(store, table, source.attribute), isResult,
                            isNumeric(plan.type) && (clash(stated, plan.unit) || clash(stated, source.unit) ||
                                                     clash(source.unit, plan.unit))});
    }
    for (const auto& [cursor, part] :
         {std::pair(&m_units, table.parts.unit), {&m_flags, table.parts.flag}, {&m_limits, table.parts.limit}})
        if (part >= 0)
            cursor->emplace(store, table, part);
}

Outcome ColumnReader::read(int64_t record)
{
    Outcome outcome;
    bool isFound = false;
    int second = -1;
    for (size_t source = 0; source < m_inputs.size(); ++source) {
        const int attribute = m_plan.sources[source].attribute;
        if (m_inputs[source].isResult && m_table.resultOf[record] != attribute)
            continue;
        const Value value = readSource(source, record);
        const bool holdsSomething = value.isPresent() || value.problem != Problem::None;
        if (!isFound && (holdsSomething || outcome.attribute < 0))
            outcome = {value, attribute, attribute};
        else if (holdsSomething && second < 0 &&
                 (!isReadable(value) || value.qualifier != outcome.value.qualifier ||
                  comparable(value.text, m_plan.type) != comparable(outcome.value.text, m_plan.type)))
            second = attribute;
        isFound |= holdsSomething;
    }
    Problem& problem = outcome.value.problem;
    if (problem != Problem::None && !isReadable(outcome.value))
        return outcome;
    if (!outcome.value.isPresent() && m_plan.isRequired && outcome.attribute >= 0)
        problem = Problem::Missing;
    else if (const Problem broken = checkRange(outcome.value); broken != Problem::None)
        problem = broken;
    else if (second >= 0)
        std::tie(problem, outcome.blamed) = std::pair(Problem::SecondValue, second);
    return outcome;
}

Value ColumnReader::readSource(size_t source, int64_t record)
{
    Input& input = m_inputs[source];
    const CellText cell = input.cells.at(record);
    Value value = readValue(cell, m_plan.type, m_conventions[source], input.buffer);
    if (value.problem == Problem::NotANumber) {
        const auto [number, unit] = splitUnit(cell.text);
        if (!unit.empty() && isSameUnit(toQString(unit), m_plan.unit))
            value = readValue({number}, m_plan.type, m_conventions[source], input.buffer);
        else if (unit == "%")
            value.problem = Problem::Percentage;
    }
    if (input.isResult && isNumeric(m_plan.type) && value.problem == Problem::None)
        qualify(value, source, record);
    if (input.hasOtherUnit && !value.text.empty())
        return {.problem = Problem::OtherUnit};
    return value;
}

/// Applies the flag, limit and unit that stand beside a result.
void ColumnReader::qualify(Value& value, size_t source, int64_t record)
{
    const std::string_view flag = m_flags ? trimmed(m_flags->at(record).text) : "";
    if (isNonDetectFlag(flag)) {
        // Labs write 0, nothing or the limit itself as the result of a non-detect.
        if (value.text.empty() || comparable(value.text, m_plan.type) == "0")
            value = m_limits ? readValue(m_limits->at(record), DataType::Numeric, m_conventions[source],
                                         m_inputs[source].buffer)
                             : Value();
        if (value.problem == Problem::None)
            value.qualifier = value.text.empty() ? "ND" : "<";
    } else if (flag == ">" && !value.text.empty()) {
        value.qualifier = ">";
    } else if (!flag.empty() && flag != "=" && !isMissingWord(flag)) {
        value.problem = Problem::UnknownFlag;
    }
    if (m_units && !value.text.empty() && clash(statedUnit(source, record), expectedUnit(source)))
        value = {.problem = Problem::OtherUnit};
}

/// A limit breaks the range only if every value that it allows does.
Problem ColumnReader::checkRange(const Value& value) const
{
    if (value.text.empty())
        return Problem::None;
    if (!m_plan.min.empty() && !value.qualifier.starts_with('>') &&
        compareValues(value.text, m_plan.min, m_plan.type) < 0)
        return Problem::BelowMin;
    if (!m_plan.max.empty() && !value.qualifier.starts_with('<') &&
        compareValues(value.text, m_plan.max, m_plan.type) > 0)
        return Problem::AboveMax;
    return Problem::None;
}

QString ColumnReader::statedUnit(size_t source, int64_t record)
{
    const Source& from = m_plan.sources[source];
    const QString stated = m_inputs[source].isResult && m_units ? unitIn(m_units->at(record).text)
                                                                : m_table.attributes[from.attribute].unit;
    return stated.isEmpty() ? from.unit : stated;
}

QString ColumnReader::expectedUnit(size_t source) const
{
    const Source& from = m_plan.sources[source];
    return !from.unit.isEmpty()     ? from.unit
           : !m_plan.unit.isEmpty() ? m_plan.unit
                                    : m_table.attributes[from.attribute].unit;
}

QString ColumnReader::detailOf(const Outcome& outcome, int64_t record)
{
    const size_t source =
        std::ranges::find(m_plan.sources, outcome.blamed, &Source::attribute) - m_plan.sources.begin();
    switch (outcome.value.problem) {
    case Problem::BelowMin:
        return toQString(m_plan.min);
    case Problem::AboveMax:
        return toQString(m_plan.max);
    case Problem::OtherUnit: {
        const QString stated = statedUnit(source, record);
        return tr("%1, not %2").arg(stated, clash(stated, m_plan.unit) ? m_plan.unit : expectedUnit(source));
    }
    case Problem::UnknownFlag:
        return m_flags ? inQuotes(toQString(trimmed(m_flags->at(record).text))) : QString();
    case Problem::SecondValue:
        return tr("%1 in %2")
            .arg(inQuotes(toQString(outcome.value.qualifier) + toQString(outcome.value.text)),
                 inQuotes(m_table.attributes[outcome.attribute].name));
    default:
        return {};
    }
}

Status ColumnReader::status() const
{
    for (const Input& input : m_inputs)
        CUPEL_TRY(input.cells.status());
    for (const std::optional<RecordCursor>* cursor : {&m_units, &m_flags, &m_limits})
        CUPEL_TRY(*cursor ? (*cursor)->status() : Status());
    return {};
}

} // namespace cupel
