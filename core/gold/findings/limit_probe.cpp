#include "core/gold/findings/limit_probe.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include <QRegularExpression>

namespace cupel {
namespace {

constexpr size_t mostProbes = 4096;

/// What lies below a limit need not be whole.
Formula withFractions(Formula formula)
{
    for (Term& term : formula.terms)
        if (term.type == DataType::Integer)
            term.type = DataType::Numeric;
    return formula;
}

} // namespace

LimitProbe::LimitProbe(const Formula& rule) : m_evaluator(withFractions(rule), DataType::Numeric)
{
    static const QRegularExpression narrow(R"((?<![<>!])=|%|\b(?:abs|between|in|like|glob|round)\b)",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression number(R"(\b(?:0|[1-9]\d*)(?:\.\d+)?\b)");
    m_canTell = !rule.text.contains(narrow) &&
                std::ranges::all_of(rule.terms, [](const Term& term) { return term.part == ValuePart::Measurement; });
    for (const QRegularExpressionMatch& match : number.globalMatch(rule.text))
        m_constants.push_back(match.captured().toStdString());
}

std::vector<std::string> LimitProbe::pointsFor(const Value& censored, std::span<const Value> values) const
{
    const std::string limit(censored.text);
    const std::string far = multiplyDecimals(addDecimals(distanceBetween(limit, "0"), "1"), "1000000000");
    const std::string low = censored.isAbove() ? limit : compareDecimals(limit, "0") > 0 ? "0" : '-' + far;
    const std::string high = censored.isAbove() ? far : limit;
    const std::string edge =
        multiplyDecimals(distanceBetween(limit, "0"), censored.isAbove() ? "0.000001" : "-0.000001");
    std::vector<std::string> points = m_constants;
    points.insert(points.end(), {low, high, addDecimals(limit, edge)});
    for (const Value& value : values)
        if (isPlainDecimal(value.text))
            points.emplace_back(value.text);
    std::erase_if(points, [&](const std::string& point) {
        return compareDecimals(point, low) < 0 || compareDecimals(point, high) > 0;
    });
    std::ranges::sort(points, [](const std::string& a, const std::string& b) { return compareDecimals(a, b) < 0; });
    points.erase(std::ranges::unique(points).begin(), points.end());
    for (size_t i = points.size(); i > 1; --i)
        points.push_back(multiplyDecimals(addDecimals(points[i - 2], points[i - 1]), "0.5"));
    if (!censored.qualifier.ends_with('='))
        std::erase_if(points, [&](const std::string& point) { return compareDecimals(point, limit) == 0; });
    return points;
}

bool LimitProbe::canHold(const std::vector<std::vector<std::string>>& points, std::vector<std::string_view>& texts)
{
    if (texts.size() == points.size()) {
        const Value outcome = m_evaluator.evaluate(texts);
        // With all its values there, a rule is NULL only where it divides by zero or the like.
        m_wasFalse |= !outcome.text.empty();
        return outcome.text.empty() ? std::ranges::count(texts, "") > 0 : compareDecimals(outcome.text, "0") != 0;
    }
    for (const std::string& point : points[texts.size()]) {
        texts.push_back(point);
        if (canHold(points, texts))
            return true;
        texts.pop_back();
    }
    return false;
}

bool LimitProbe::isBrokenBy(std::span<const Value> values)
{
    if (std::ranges::none_of(values, &Value::isCensored))
        return false;
    std::vector<std::vector<std::string>> points;
    size_t probes = 1;
    for (const Value& value : values) {
        points.push_back(value.isCensored() && !value.text.empty() ? pointsFor(value, values)
                                                                   : std::vector{std::string(value.text)});
        probes *= points.back().size();
        if (probes > mostProbes)
            return false;
    }
    std::vector<std::string_view> texts;
    m_wasFalse = false;
    return !canHold(points, texts) && m_wasFalse;
}

} // namespace cupel
