#include "core/silver/values/conversion.h"

#include "core/base/arithmetic.h"

namespace cupel {

Conversion Conversion::then(const Conversion& next) const
{
    return {multiplyDecimals(factor, next.factor), addDecimals(multiplyDecimals(offset, next.factor), next.offset),
            isExact && next.isExact};
}

std::string Conversion::of(std::string_view decimal) const
{
    constexpr int digits = 12;
    std::string scaled = multiplyDecimals(decimal, factor);
    if (isExact && offset == std::string_view("0"))
        return scaled;
    const std::string sum = offset == "0" ? scaled : addDecimals(scaled, offset);
    // The digits are those of the larger term, so that 32 °F is 0 °C and not what is left of two rounded numbers.
    return isExact || sum == "0" ? sum
                                 : roundedTo(sum, std::max(magnitudeOf(scaled), magnitudeOf(offset)) + 1 - digits);
}

std::string Conversion::spelled() const
{
    const Conversion shown{.isExact = isExact};
    std::string text = factor == "1" ? "" : "× " + shown.of(factor);
    if (offset != "0")
        text.append(text.empty() ? "" : " ")
            .append(offset.starts_with('-') ? "− " : "+ ")
            .append(shown.of(distanceBetween(offset, "0")));
    return text;
}

} // namespace cupel
