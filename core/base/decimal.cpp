#include "core/base/decimal.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {
namespace {

size_t wholeDigits(std::string_view magnitude)
{
    size_t count = 0;
    while (count < magnitude.size() && magnitude[count] != '.')
        ++count;
    return count;
}

int compareMagnitudes(std::string_view a, std::string_view b)
{
    const size_t wholeA = wholeDigits(a);
    const size_t wholeB = wholeDigits(b);
    if (wholeA != wholeB)
        return wholeA < wholeB ? -1 : 1;
    const int order = withoutTrailingZeros(a).compare(withoutTrailingZeros(b));
    return (order > 0) - (order < 0);
}

} // namespace

bool isPlainDecimal(std::string_view text)
{
    consume(text, "-");
    const std::string_view whole = text.substr(0, wholeDigits(text));
    if (whole.empty() || (whole.size() > 1 && whole.front() == '0') || !std::ranges::all_of(whole, isDigit))
        return false;
    text.remove_prefix(whole.size());
    return text.empty() || (text.size() > 1 && std::ranges::all_of(text.substr(1), isDigit));
}

int compareDecimals(std::string_view a, std::string_view b)
{
    const bool negativeA = consume(a, "-");
    const bool negativeB = consume(b, "-");
    if (negativeA != negativeB)
        return negativeA ? -1 : 1;
    return negativeA ? compareMagnitudes(b, a) : compareMagnitudes(a, b);
}

std::string significantDigitsOf(std::string_view text)
{
    std::string digits;
    std::ranges::copy_if(text, std::back_inserter(digits), isDigit);
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.erase(0, digits.find_first_not_of('0'));
}

std::string_view withoutTrailingZeros(std::string_view decimal)
{
    if (!decimal.ends_with('0') || wholeDigits(decimal) == decimal.size())
        return decimal;
    while (decimal.back() == '0')
        decimal.remove_suffix(1);
    if (decimal.back() == '.')
        decimal.remove_suffix(1);
    return decimal;
}

} // namespace cupel
