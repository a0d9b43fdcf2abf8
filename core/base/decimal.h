#pragma once

#include <string_view>

// Cupel keeps a number as its digits: a "plain decimal" such as -12.50, with no grouping, exponent or
// leading zeros. Nothing here goes through binary floating point, so comparisons are exact.
namespace cupel {

bool isPlainDecimal(std::string_view text);

/// Negative, zero or positive as `a` is less than, equal to or greater than `b`.
int compareDecimals(std::string_view a, std::string_view b);

/// The one spelling of a value: 8.70 gives 8.7, and 12.0 gives 12.
std::string_view withoutTrailingZeros(std::string_view decimal);

/// The digits of a text without the zeros at either end, which a scale or a format adds.
std::string significantDigitsOf(std::string_view text);

} // namespace cupel
