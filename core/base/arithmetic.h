#pragma once

#include <string>
#include <string_view>

// Exact arithmetic on plain decimals. Results have no trailing zeros.
namespace cupel {

std::string multiplyDecimals(std::string_view a, std::string_view b);
std::string addDecimals(std::string_view a, std::string_view b);

/// How far apart two decimals are.
std::string distanceBetween(std::string_view a, std::string_view b);

/// The power of ten of the first digit that is not zero: 2 for 345, -2 for 0.01. Very low for zero.
int magnitudeOf(std::string_view decimal);

/// To the nearest multiple of 10 to this power; halves go away from zero.
std::string roundedTo(std::string_view decimal, int power);

/// A finite number to that many significant digits.
std::string decimalOf(double number, int digits);

} // namespace cupel
