#include "core/read/html/stored_value.h"

#include "core/base/decimal.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace cupel {
namespace {

std::optional<double> wholeTextAsNumber(std::string_view text)
{
    double value = 0;
    const auto parsed = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Whether `shown` is this number and nothing else, rounded and grouped in some way.
bool showsRounded(std::string_view shown, double value)
{
    if (consume(shown, "-") ? value > 0 : value <= -1)
        return false;
    const bool isPadded = shown.size() > 1 && shown[0] == '0' && isDigit(shown[1]);
    if (isPadded || shown.find_first_not_of("0123456789.,' ") != std::string_view::npos)
        return false;
    std::string digits(shown);
    std::erase_if(digits, [](char c) { return !isDigit(c); });
    const std::optional<double> units = wholeTextAsNumber(digits);
    const size_t mark = shown.find_last_of(".,");
    const auto fitsWith = [&](size_t decimals) {
        return std::abs(std::abs(value) * std::pow(10.0, decimals) - *units) <= 0.500001;
    };
    return units && (fitsWith(0) || (mark != std::string_view::npos && fitsWith(shown.size() - mark - 1)));
}

/// With no format at hand, only the shown text tells a date or a code from a number.
CellText withAllDigits(std::string_view stored, std::string_view shown, ValueSpeller& speller)
{
    static const NumberFormat percent = parseNumberFormat("0%");
    const std::optional<double> value = wholeTextAsNumber(trimmed(stored));
    if (!value)
        return {shown};
    if (shown.ends_with('%') && showsRounded(trimmed(shown.substr(0, shown.size() - 1)), *value * 100))
        return speller.number(*value, percent);
    return showsRounded(shown, *value) ? speller.number(*value, generalFormat) : CellText{shown};
}

/// Portals write a bare number and leave the formatting to Excel. Excel writes what the format has already made, so
/// a format counts only where it cannot have made this text.
bool awaitsFormat(std::string_view shown, const NumberFormat& format)
{
    constexpr size_t serialDigits = 5;
    using enum NumberFormat::Kind;
    if (!isPlainDecimal(shown) || shown.size() > 15)
        return false;
    if (format.kind == Date || format.kind == DateTime)
        return std::min(shown.find('.'), shown.size()) == serialDigits;
    return format.kind == Percent || format.kind == Padded;
}

} // namespace

CellText storedValue(const GumboNode& cell, std::string_view shown, const NumberFormat* format, ValueSpeller& speller)
{
    const auto given = [&](const char* name) { return attributeOf(cell, name).value_or(""); };
    if (const std::string_view error = given("x:err"); !error.empty())
        return {error};
    if (const std::string_view truth = given("x:bool"); !truth.empty())
        return ValueSpeller::boolean(equalsIgnoringCase(truth, "true") || truth == "1");
    if (const std::optional<std::string_view> stored = attributeOf(cell, "x:str")) {
        // An apostrophe that was typed to keep a number as text is not shown.
        const std::string_view text = stored->substr(stored->starts_with('\'') && !shown.starts_with('\'') ? 1 : 0);
        return text.empty() ? CellText{shown} : speller.text(text, {format != nullptr ? format : &generalFormat});
    }
    if (const std::string_view number = given("x:num"); !number.empty())
        return format != nullptr ? speller.number(number, *format) : withAllDigits(number, shown, speller);
    if (const std::string_view number = given("sdval"); !number.empty())
        return withAllDigits(number, shown, speller);
    if (format != nullptr && awaitsFormat(shown, *format))
        return speller.number(shown, *format);
    return {shown, attributeOf(cell, "x:num") && isPlainDecimal(shown)};
}

} // namespace cupel
