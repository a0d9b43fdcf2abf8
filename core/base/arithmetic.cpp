#include "core/base/arithmetic.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

#include <array>
#include <charconv>
#include <optional>

namespace cupel {
namespace {

/// `digits` times ten to the power of `exponent`.
struct Scaled {
    std::string digits;
    int64_t exponent = 0;
    bool isNegative = false;
};

Scaled scaledOf(std::string_view decimal)
{
    Scaled number{.isNegative = consume(decimal, "-")};
    number.digits = decimal;
    if (const size_t point = decimal.find('.'); point != std::string_view::npos) {
        number.digits.erase(point, 1);
        number.exponent = static_cast<int64_t>(point) - std::ssize(number.digits);
    }
    return number;
}

std::string plainOf(Scaled number)
{
    std::string& text = number.digits;
    text.erase(0, text.find_first_not_of('0'));
    if (text.empty())
        return "0";
    if (number.exponent >= 0) {
        text.append(number.exponent, '0');
    } else {
        text.insert(0, std::max<int64_t>(0, 1 - number.exponent - std::ssize(text)), '0');
        text.insert(text.size() + number.exponent, ".");
        text.resize(withoutTrailingZeros(text).size());
    }
    return number.isNegative ? '-' + text : std::move(text);
}

/// Gives both the same exponent and the same length, with room for a carry.
void align(Scaled& a, Scaled& b)
{
    const int64_t exponent = std::min(a.exponent, b.exponent);
    for (Scaled* number : {&a, &b})
        number->digits.append(std::exchange(number->exponent, exponent) - exponent, '0');
    const size_t size = std::max(a.digits.size(), b.digits.size()) + 1;
    for (Scaled* number : {&a, &b})
        number->digits.insert(0, size - number->digits.size(), '0');
}

/// A decimal of few digits as an integer, and how many of them follow its point. Two such multiply without overflow.
std::optional<std::pair<int64_t, size_t>> shortScaledOf(std::string_view decimal)
{
    const bool isNegative = consume(decimal, "-");
    if (decimal.size() > 9)
        return std::nullopt;
    int64_t digits = 0;
    size_t decimals = 0;
    for (size_t i = 0; i < decimal.size(); ++i) {
        if (decimal[i] == '.')
            decimals = decimal.size() - i - 1;
        else
            digits = digits * 10 + decimal[i] - '0';
    }
    return std::pair(isNegative ? -digits : digits, decimals);
}

std::string plainOf(int64_t digits, size_t decimals)
{
    for (; decimals > 0 && digits % 10 == 0; --decimals)
        digits /= 10;
    std::array<char, 40> text{};
    size_t start = text.size();
    size_t written = 0;
    for (int64_t rest = std::abs(digits); rest > 0 || written <= decimals; rest /= 10) {
        text[--start] = static_cast<char>('0' + rest % 10);
        if (++written == decimals)
            text[--start] = '.';
    }
    if (digits < 0)
        text[--start] = '-';
    return {text.data() + start, text.size() - start};
}

Scaled sumOf(Scaled a, Scaled b)
{
    align(a, b);
    if (a.digits < b.digits)
        std::swap(a, b);
    const int sign = a.isNegative == b.isNegative ? 1 : -1;
    int carry = 0;
    for (size_t i = a.digits.size(); i-- > 0;) {
        const int sum = a.digits[i] - '0' + sign * (b.digits[i] - '0') + carry + 10;
        a.digits[i] = static_cast<char>('0' + sum % 10);
        carry = sum / 10 - 1;
    }
    return a;
}

} // namespace

std::string multiplyDecimals(std::string_view a, std::string_view b)
{
    if (const auto x = shortScaledOf(a), y = shortScaledOf(b); x && y)
        return plainOf(x->first * y->first, x->second + y->second);
    const Scaled x = scaledOf(a);
    const Scaled y = scaledOf(b);
    std::string digits(x.digits.size() + y.digits.size(), '0');
    for (size_t j = y.digits.size(); j-- > 0;) {
        int carry = 0;
        for (size_t i = x.digits.size(); y.digits[j] != '0' && i-- > 0;) {
            const int sum = digits[i + j + 1] - '0' + (x.digits[i] - '0') * (y.digits[j] - '0') + carry;
            digits[i + j + 1] = static_cast<char>('0' + sum % 10);
            carry = sum / 10;
        }
        digits[j] = static_cast<char>('0' + carry);
    }
    return plainOf({std::move(digits), x.exponent + y.exponent, x.isNegative != y.isNegative});
}

std::string addDecimals(std::string_view a, std::string_view b)
{
    return plainOf(sumOf(scaledOf(a), scaledOf(b)));
}

std::string distanceBetween(std::string_view a, std::string_view b)
{
    Scaled opposite = scaledOf(b);
    opposite.isNegative = !opposite.isNegative;
    Scaled difference = sumOf(scaledOf(a), std::move(opposite));
    difference.isNegative = false;
    return plainOf(std::move(difference));
}

int magnitudeOf(std::string_view decimal)
{
    const Scaled number = scaledOf(decimal);
    const size_t first = number.digits.find_first_not_of('0');
    return first == std::string::npos
               ? std::numeric_limits<int>::min() / 2
               : static_cast<int>(std::ssize(number.digits) - static_cast<int64_t>(first) - 1 + number.exponent);
}

std::string roundedTo(std::string_view decimal, int power)
{
    Scaled number = scaledOf(decimal);
    if (number.exponent >= power)
        return plainOf(std::move(number));
    number = sumOf(number, {"5", power - 1, number.isNegative});
    number.digits.resize(std::ssize(number.digits) - (power - number.exponent));
    number.exponent = power;
    return plainOf(std::move(number));
}

std::string decimalOf(double number, int digits)
{
    std::array<char, 64> buffer{};
    char* end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::scientific, digits - 1)
            .ptr;
    char* mark = std::find(buffer.data(), end, 'e');
    Scaled scaled = scaledOf({buffer.data(), mark});
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
    scaled.exponent += exponent;
    return plainOf(std::move(scaled));
}

} // namespace cupel
