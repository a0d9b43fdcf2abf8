#include "core/silver/readers/source_reader.h"
#include "core/base/arithmetic.h"
#include "core/base/word_list.h"
#include "core/read/layout/header.h"
#include "core/silver/readers/plain_cells.h"
#include "core/silver/values/currencies.h"

namespace cupel {
namespace {

bool looksLikeFlag(std::string_view suffix)
{
    static const WordList ofStatistics("flags of statistics");
    return (suffix.size() <= 2 && std::ranges::all_of(suffix, [](char c) { return c >= 'A' && c <= 'Z'; })) ||
           suffix == "Cr" || suffix == "Dr" || (suffix.size() == 1 && ofStatistics.contains(suffix));
}

/// A raw reading may lie anywhere below its limit, and a dilution raises the result of a non-detect. But neither makes
/// them differ a thousandfold, in the same digits.
bool isUnitSlip(std::string_view result, std::string_view limit)
{
    if (result.empty() || limit.empty() || compareDecimals(result, "0") <= 0 || compareDecimals(limit, "0") <= 0)
        return false;
    const int orders = std::abs(magnitudeOf(result) - magnitudeOf(limit));
    return orders > 3 || (orders == 3 && significantDigitsOf(result) == significantDigitsOf(limit));
}

/// `<LOQ` is not below the LOD.
bool namesOtherLimit(std::string_view result, std::string_view limitName)
{
    static const auto kinds = [] {
        std::vector<QRegularExpression> all;
        const WordList names("kinds of limits");
        for (const QString& kind : names.entries())
            all.emplace_back(QRegularExpression::anchoredPattern(kind), QRegularExpression::CaseInsensitiveOption);
        return all;
    }();
    const auto namesBoth = [&](const QRegularExpression& kind) {
        return toQString(trimmed(result)).contains(kind) && toQString(limitName).remove(':').contains(kind);
    };
    return consume(result, "<") && std::ranges::none_of(result, isDigit) && !isBlank(result) &&
           !equalsIgnoringCase(trimmed(result), limitName) && std::ranges::none_of(kinds, namesBoth);
}

/// -9999, -999.9. Money may well be that much.
bool looksLikeMissingCode(std::string_view text, const ColumnPlan& plan)
{
    static const QRegularExpression code(R"(^-[67]?9{3,}(?:[.,](?:0|9+))?$)");
    return startsAsMissingCode(text) && toQString(trimmed(text)).contains(code) && currenciesNamed(plan.unit).isEmpty();
}

bool isConcentration(const ColumnPlan& plan)
{
    const ParsedUnit unit = plan.units->parse(plan.unit);
    return unit.formula.startsWith("pp") ||
           (unit.formula.contains('/') && currenciesNamed(unit.counted.value(0)).isEmpty());
}

std::string_view mirrored(std::string_view qualifier)
{
    if (qualifier.starts_with('<'))
        return qualifier == "<" ? ">" : ">=";
    return qualifier == ">" ? "<" : qualifier == ">=" ? "<=" : qualifier;
}

} // namespace

SourceReader::SourceReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source,
                           const SourceConventions& conventions)
    : m_plan(plan), m_source(source), m_conventions(conventions), m_texts(store, table, plan, source),
      m_units(store, table, plan, source, conventions)
{
    if (source.flag.isSet())
        m_flags.emplace(store, table, source.flag);
    if (source.limit.isSet())
        m_limits.emplace(store, table, source.limit);
    if (source.limitUnit.isSet())
        m_limitUnits.emplace(store, table, source.limitUnit);
}

Value SourceReader::judged(Value value, int64_t record)
{
    const auto verdict = m_source.verdicts->find(record);
    if (verdict == m_source.verdicts->end() || !value.isPresent())
        return value;
    const std::string& flag = verdict->second;
    if (flag.empty())
        return {.problem = Problem::Rejected};
    if (isNumeric(m_plan.type) && !value.isCensored() && value.qualifier.find(flag) == std::string_view::npos)
        value.qualifier = m_judgedFlag = std::string(value.qualifier).append(flag);
    return value;
}

std::string SourceReader::recoveryAt(int64_t record)
{
    static const QRegularExpression recovery = WordList("units of recovery").pattern("^%1$");
    const TextReader::Text text = m_texts.at(record);
    const Value value = text.problem == Problem::None ? typed(text.cell, DataType::Numeric) : Value();
    if (value.text.empty() || value.isCensored())
        return {};
    // A share that converts to the column's unit is an amount.
    const UnitReader::Route& route = m_units.routeOf(record, m_suffix);
    const bool isRecovery = route.from == "%" ? route.problem != Problem::None : route.from.contains(recovery);
    return isRecovery ? std::string(value.text) : std::string();
}

Value SourceReader::asReported(int64_t record, Trail* trail)
{
    const TextReader::Text text = m_texts.at(record, trail);
    if (text.problem != Problem::None)
        return {.problem = text.problem};
    m_namesOtherLimit = !m_conventions.limit.empty() && namesOtherLimit(text.cell.text, m_conventions.limitName);
    // Whether a number is whole is known only after it is converted.
    Value value = typed(text.cell, m_plan.type == DataType::Integer ? DataType::Numeric : m_plan.type);
    if (trail && !value.isPresent() && value.problem == Problem::None && !text.cell.text.empty())
        trail->push_back(
            {tr("Taken as empty"), tr("%1 is a word for a missing value").arg(inQuotes(toQString(text.cell.text)))});
    m_isLimitsValue = false;
    if ((m_flags && !m_flags->at(record).text.empty()) || !m_flag.empty() || !value.qualifier.empty())
        applyFlag(value, record, trail);
    if (value.text.empty() || !isNumeric(m_plan.type))
        return value;

    if (value.problem == Problem::None && looksLikeMissingCode(text.cell.text, m_plan))
        value.problem = Problem::MissingCode;
    if (value.problem == Problem::None && text.cell.text.starts_with('(') && isConcentration(m_plan))
        value.problem = Problem::BracketedResult;
    convert(value, isClock(text.cell.text) || m_isLimitsValue ? m_units.direct() : m_units.routeOf(record, m_suffix),
            trail);
    // A limit need not be whole.
    if (m_plan.type == DataType::Integer && !value.text.empty() && makeWhole(value.text) != Problem::None &&
        !value.isCensored()) {
        m_detail = value.text.data() == m_converted.data()
                       ? tr(" once it is converted to %1").arg(toQString(value.text))
                       : QString();
        return {.problem = Problem::NotAnInteger};
    }
    return value;
}

const UnitReader::Route* SourceReader::routeOfPlainCells()
{
    if (m_texts.changesText() || m_flags || m_source.unit.isSet() || m_source.verdicts)
        return nullptr;
    static const UnitReader::Route none;
    const UnitReader::Route& route = isNumeric(m_plan.type) ? m_units.routeOf(0, {}) : none;
    // Whether a number is whole is known only after it is converted.
    return route.problem == Problem::None && (!route.changesValues || m_plan.type == DataType::Numeric) ? &route
                                                                                                        : nullptr;
}

bool SourceReader::isClock(std::string_view text) const
{
    return m_plan.type == DataType::Duration && m_suffix.empty() && text.find_first_of(":Pp") != std::string_view::npos;
}

Value SourceReader::dated(CellText cell, DataType type)
{
    if (cell.text != m_lastDate.written) {
        const Value value = readValue(cell, type, m_conventions.values, m_buffer);
        m_lastDate.written = cell.text;
        m_lastDate.text = value.text;
        m_lastDate.problem = value.problem;
    }
    return {.text = m_lastDate.text, .problem = m_lastDate.problem};
}

Value SourceReader::typed(CellText cell, DataType type)
{
    m_flag.clear();
    m_suffix = {};
    if (hasDate(type))
        return dated(cell, type);
    const Value value = readValue(cell, type, m_conventions.values, m_buffer);
    if (value.problem == Problem::None && isNumeric(type) && !value.text.empty())
        m_suffix = currencyIn(cell.text);
    if (value.problem != Problem::NotANumber && value.problem != Problem::NotADuration)
        return value;
    m_isFormula = cell.text.starts_with('=');
    if (raisedNumberIn(cell.text))
        return {.problem = Problem::RaisedMark};
    if (std::string_view clock = cell.text; clock.find(':') != std::string_view::npos &&
                                            m_plan.units->between("s", m_plan.unit) &&
                                            readDuration(clock, m_buffer) == Problem::None) {
        m_suffix = "s";
        return {.text = clock};
    }
    const auto [number, suffix] = splitUnit(cell.text);
    if (suffix.empty())
        return value;
    const bool isFlag = m_plan.flags->meaningOf(suffix).has_value();
    // The m of £1.2m is no metre.
    m_scaledCurrency.assign(currencyIn(number)).append(" ").append(suffix);
    if (m_scaledCurrency.front() != ' ' && m_plan.units->parse(toQString(m_scaledCurrency)).marks.scale != 0)
        m_suffix = m_scaledCurrency;
    else if (!isFlag && m_units.isUnit(suffix) &&
             !(looksLikeFlag(suffix) && m_units.routeOf(0, suffix).problem != Problem::None))
        m_suffix = suffix;
    else if (isFlag || looksLikeFlag(suffix))
        m_flag = suffix;
    else
        return value;
    if (m_suffix.empty())
        m_suffix = currencyIn(number);
    const Value bare = readValue({number, cell.isNumber}, type, m_conventions.values, m_buffer);
    return bare.isPresent() || bare.problem != Problem::None ? bare : value;
}

std::optional<FlagEffect> SourceReader::meaningOf(std::string_view flag)
{
    if (!isSameText(flag, m_lastFlag.written)) {
        const std::optional<FlagEffect> meaning = flag.empty() ? FlagEffect::Plain : m_plan.flags->meaningOf(flag);
        m_lastFlag = {std::string(flag),
                      meaning || !m_conventions.values.missingWords.contains(flag) ? meaning : FlagEffect::Plain};
    }
    return m_lastFlag.meaning;
}

void SourceReader::applyFlag(Value& value, int64_t record, Trail* trail)
{
    const std::string_view beside = m_flags ? trimmed(m_flags->at(record).text) : "";
    // Of a flag in the value and one beside it, the graver counts; an unknown one is the gravest.
    const auto gravity = [&](std::string_view flag) {
        return meaningOf(flag) ? static_cast<int>(meaningOf(flag).value_or(FlagEffect::Plain)) : 99;
    };
    if (m_flag.empty() || gravity(beside) > gravity(m_flag))
        m_flag = beside;
    if (m_flag.empty() && value.qualifier.empty() && !trail)
        return;
    const std::optional<FlagEffect> meaning = meaningOf(m_flag);

    if (meaning == FlagEffect::Missing || meaning == FlagEffect::Rejected) {
        value = {.problem = meaning == FlagEffect::Rejected ? Problem::Rejected : Problem::None};
    } else if (!isNumeric(m_plan.type) || value.problem != Problem::None) {
        return;
    } else if (!meaning) {
        value.problem = Problem::UnknownFlag;
    } else if (meaning == FlagEffect::NotDetected ? value.isAbove() : meaning == FlagEffect::Above && value.isBelow()) {
        value = {.problem = Problem::ContradictedFlag};
    } else if (meaning == FlagEffect::NotDetected || value.qualifier == "ND") {
        censor(value, record);
    } else if (meaning == FlagEffect::Above && !value.isPresent()) {
        const Value limit = m_limits ? limitBeside(record) : Value();
        m_isLimitsValue = m_isLimitInColumnsUnit;
        value = limit.problem == Problem::None ? Value{limit.text, ">"} : Value{.problem = Problem::UnreadableLimit};
    } else if (meaning == FlagEffect::Negative) {
        if (!value.text.empty() && !value.text.starts_with('-') && compareDecimals(value.text, "0") != 0)
            value.text = m_negated.assign("-").append(value.text);
    } else if (value.qualifier.empty() && !value.text.empty() && meaning != FlagEffect::Plain) {
        value.qualifier = meaning == FlagEffect::Above ? std::string_view(">") : m_flag;
    }
    if (trail && meaning && meaning != FlagEffect::Plain)
        trail->push_back({tr("The flag %1").arg(inQuotes(toQString(m_flag))),
                          tr("means %1, and gives %2")
                              .arg(nameOf(*meaning).replace('_', ' '), inQuotes(toQString(value.spelled())))});
    else if (trail && value.text.data() == m_limitBuffer.data())
        trail->push_back(
            {tr("Not detected"), tr("the limit beside it gives %1").arg(inQuotes(toQString(value.spelled())))});
}

/// Laboratories write 0, nothing, a raw reading or the limit as the result of a non-detect. The greater of result and
/// limit is all that can be said of it.
void SourceReader::censor(Value& value, int64_t record)
{
    // A non-detect's own limit is more exact than that of its whole column.
    const Value limit = m_limits || value.text.empty() || value.qualifier.empty() ? limitBeside(record) : Value();
    if (limit.problem != Problem::None) {
        value = {.problem = Problem::UnreadableLimit};
        return;
    }
    if (isUnitSlip(value.text, limit.text)) {
        m_detail = toQString(limit.text);
        value = {.problem = Problem::FarLimit};
        return;
    }
    m_isLimitsValue = m_isLimitInColumnsUnit && value.text.empty();
    if (!limit.text.empty() && (value.text.empty() || compareDecimals(limit.text, value.text) > 0))
        value.text = limit.text;
    if (!value.text.empty() && compareDecimals(value.text, "0") <= 0)
        value.text = {};
    value.qualifier = value.text.empty() ? "ND" : "<";
}

std::optional<Conversion> SourceReader::limitRoute(const QString& limitUnit, const QString& valueUnit)
{
    if (limitUnit.isEmpty() || m_source.mapping.ignoresStatedUnit)
        return Conversion();
    const std::pair units(limitUnit, !valueUnit.isEmpty() ? valueUnit
                                     : m_plan.unit.isEmpty()
                                         ? (m_conventions.firstUnit.isEmpty() ? limitUnit : m_conventions.firstUnit)
                                         : m_plan.unit);
    if (!m_limitRoutes.contains(units))
        m_limitRoutes[units] = m_plan.units->between(units.first, units.second, m_plan.factors);
    return m_limitRoutes[units];
}

Value SourceReader::limitBeside(int64_t record)
{
    m_isLimitInColumnsUnit = false;
    if (!m_limits && (m_conventions.limit.empty() || m_namesOtherLimit))
        return {};
    const CellText cell =
        m_limits ? m_limits->at(record) : CellText{m_conventions.limit, isPlainDecimal(m_conventions.limit)};
    if (m_lastLimit && isSameText(m_lastLimit->written, cell.text) && m_lastLimit->isNumber == cell.isNumber)
        return {m_limitBuffer};
    m_lastLimit.reset();
    std::string buffer;
    const auto [number, suffix] = splitUnit(trimmed(cell.text));
    const bool hasUnit = !suffix.empty() && m_units.isUnit(suffix);
    Value limit =
        readValue(hasUnit ? CellText{number, cell.isNumber} : cell, DataType::Numeric, m_conventions.limits, buffer);
    m_limitBuffer = limit.text;
    const QString unit = hasUnit        ? toQString(suffix)
                         : m_limitUnits ? unitIn(m_limitUnits->at(record).text)
                                        : m_conventions.limitUnit;
    if (!limit.text.empty() && !unit.isEmpty()) {
        m_isLimitInColumnsUnit = m_units.routeOf(record, m_suffix).from.isEmpty();
        if (const std::optional<Conversion> route = limitRoute(unit, m_units.routeOf(record, m_suffix).from); !route)
            limit = {.problem = Problem::OtherUnit};
        else if (!route->isIdentity())
            m_limitBuffer = route->of(limit.text);
    }
    if (limit.problem != Problem::None)
        m_detail = inQuotes((toQString(hasUnit ? number : cell.text) + ' ' + unit).trimmed());
    else
        limit.text = m_limitBuffer;
    if (limit.problem == Problem::None && limit.qualifier.empty() && unit.isEmpty() && !m_limitUnits)
        m_lastLimit = {std::string(cell.text), cell.isNumber};
    return limit;
}

void SourceReader::convert(Value& value, const UnitReader::Route& route, Trail* trail)
{
    if (route.problem != Problem::None) {
        m_detail = route.detail;
        value = {.problem = route.problem};
        return;
    }
    if (trail && &route != &m_units.direct())
        if (const QString assumed = assumptionAbout(m_plan, route.from); !assumed.isEmpty())
            trail->push_back({tr("Assumed to be %1").arg(assumed), tr("the file does not say so")});
    if (route.changesValues) {
        if (trail)
            m_units.explain(route, m_suffix, value.text, *trail);
        value.text = m_converted = route.whole.of(value.text);
        if (route.whole.factor.starts_with('-'))
            value.qualifier = mirrored(value.qualifier);
    }
}

std::string SourceReader::limitOf(int64_t record, const Value& value)
{
    if (value.isCensored() || !isNumeric(m_plan.type))
        return value.isCensored() ? std::string(value.text) : std::string();
    Value limit = limitBeside(record);
    if (!limit.text.empty())
        convert(limit, m_units.routeOf(record, m_suffix), nullptr);
    return std::string(limit.text);
}

QString SourceReader::detailOf(Problem problem) const
{
    switch (problem) {
    case Problem::NoPart:
    case Problem::NoMatch:
    case Problem::NoReferenceRow:
        return m_texts.detailOf(problem);
    case Problem::NotANumber:
        return m_isFormula
                   ? ' ' + tr("The file has this formula without its result, which a spreadsheet adds on saving it.")
                   : QString();
    case Problem::OtherDateFormat:
        return m_source.mapping.dateFormat;
    case Problem::UnclearTime:
        return m_plan.vendor.timeZone;
    case Problem::UnknownFlag:
    case Problem::ContradictedFlag:
    case Problem::Rejected:
        return inQuotes(toQString(m_flag));
    default:
        return m_detail;
    }
}

Status SourceReader::status() const
{
    CUPEL_TRY(m_texts.status());
    for (const std::optional<InputCursor>* cursor : {&m_flags, &m_limits, &m_limitUnits})
        CUPEL_TRY(*cursor ? (*cursor)->status() : Status());
    return m_units.status();
}

} // namespace cupel
