#include "core/gold/findings/disagreement.h"

#include "core/base/arithmetic.h"

#include <numeric>

namespace cupel {
namespace {

/// Whether both could be true of one sample, as `<0.5` and 0.3 could.
bool areCompatible(const Value& a, const Value& b)
{
    const auto allows = [](const Value& bound, const Value& other) {
        if (bound.isBelow())
            return other.isBelow() ||
                   (!bound.text.empty() && compareDecimals(other.text, bound.text) < (other.isAbove() ? 0 : 1));
        return bound.isAbove() && (other.isAbove() || (!other.text.empty() && compareDecimals(other.text, bound.text) >
                                                                                  (other.isBelow() ? 0 : -1)));
    };
    return allows(a, b) || allows(b, a);
}

Disagreement betweenNumbers(const Value& a, const Value& b, const QString& tolerance)
{
    if (!a.isPresent() || !b.isPresent())
        return Disagreement::High;
    if (areCompatible(a, b))
        return Disagreement::Low;
    if (a.text.empty() || b.text.empty())
        return Disagreement::High;
    const std::string distance = distanceBetween(a.text, b.text);
    const std::string sizeOfA = distanceBetween(a.text, "0");
    const std::string sizeOfB = distanceBetween(b.text, "0");
    const std::string& larger = compareDecimals(sizeOfA, sizeOfB) > 0 ? sizeOfA : sizeOfB;
    const auto isWithin = [&](std::string_view share) {
        return compareDecimals(distance, multiplyDecimals(larger, share)) <= 0;
    };
    if (!tolerance.isEmpty() && !a.isCensored() && !b.isCensored()) {
        const std::string allowed = QString(tolerance).remove('%').toStdString();
        if (tolerance.endsWith('%') ? isWithin(multiplyDecimals(allowed, "0.01"))
                                    : compareDecimals(distance, allowed) <= 0)
            return Disagreement::None;
    }
    return isWithin("0.1") ? Disagreement::Low : isWithin("0.5") ? Disagreement::Medium : Disagreement::High;
}

} // namespace

QString HeldValue::identity(DataType type) const
{
    return toQString(Value{comparable(text, type), qualifier}.spelled());
}

Result<std::vector<HeldValue>> holdValues(const Silver& silver, Rows recordNumbers, int column)
{
    std::vector<size_t> order(recordNumbers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](size_t i) { return recordNumbers[i]; });
    std::vector<int64_t> ascending(recordNumbers.begin(), recordNumbers.end());
    std::ranges::sort(ascending);
    std::vector<HeldValue> values(order.size());
    size_t next = 0;
    CUPEL_TRY(silver.forEachValue(ascending, column, [&](const Value& value) {
        values[order[next++]] = {std::string(value.text), std::string(value.qualifier)};
    }));
    return values;
}

QString nameOf(Disagreement level)
{
    return QStringList{"", "low", "medium", "high"}[static_cast<int>(level)];
}

Disagreement disagreementOf(const Value& a, const Value& b, const CanonicalColumn& column)
{
    if (a.qualifier == b.qualifier && comparable(a.text, column.type) == comparable(b.text, column.type))
        return Disagreement::None;
    if (isNumeric(column.type))
        return betweenNumbers(a, b, column.tolerance);
    const bool isSpelling =
        column.type == DataType::String && foldName(toQString(a.text)) == foldName(toQString(b.text));
    return isSpelling ? Disagreement::Low : Disagreement::High;
}

Disagreement disagreementAmong(std::span<const HeldValue> values, const CanonicalColumn& column)
{
    Disagreement worst = Disagreement::None;
    const HeldValue* least = nullptr;
    const HeldValue* greatest = nullptr;
    for (const HeldValue& value : values) {
        worst = std::max(worst, disagreementOf(values.front().view(), value.view(), column));
        if (!isNumeric(column.type) || value.view().isCensored() || value.text.empty())
            continue;
        least = !least || compareDecimals(value.text, least->text) < 0 ? &value : least;
        greatest = !greatest || compareDecimals(value.text, greatest->text) > 0 ? &value : greatest;
    }
    return least ? std::max(worst, disagreementOf(least->view(), greatest->view(), column)) : worst;
}

} // namespace cupel
