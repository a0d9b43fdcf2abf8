#include "core/read/workbook/value_speller.h"

#include "core/base/decimal.h"
#include "core/read/workbook/format_words.h"

#include <fast_float/fast_float.h>

#include <array>
#include <chrono>
#include <cmath>

namespace cupel {
namespace {

using Kind = NumberFormat::Kind;
using namespace std::chrono;

constexpr int significantDigits = 15;
constexpr int largestPlainExponent = 20;
constexpr int64_t millisecondsPerDay = 86'400'000;
constexpr sys_days lastDate = 9999y / December / 31;
/// More days than lie between either epoch and `lastDate`.
constexpr double tooManyDays = 3e6;

/// Takes a finite number from the front of `text`.
std::optional<double> takeNumber(std::string_view& text)
{
    double value = 0;
    const auto parsed = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (parsed.ec != std::errc() || !std::isfinite(value))
        return std::nullopt;
    text.remove_prefix(parsed.ptr - text.data());
    return value;
}

/// Appends `value` times ten to the `shift`. Moving the point adds no error, as multiplying would.
void appendDecimal(std::string& text, double value, int shift = 0)
{
    if (value == 0) {
        text += '0';
        return;
    }
    if (value < 0)
        text += '-';
    std::array<char, 32> buffer{}; // d.dddddddddddddde+dd
    std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value), std::chars_format::scientific,
                  significantDigits - 1);
    const int exponent = static_cast<int>(std::strtol(&buffer[significantDigits + 2], nullptr, 10)) + shift;
    buffer[1] = buffer[0];
    std::string_view digits(&buffer[1], significantDigits);
    digits = digits.substr(0, digits.find_last_not_of('0') + 1);

    const bool isExtreme = std::abs(exponent) > largestPlainExponent;
    const int wholeDigits = isExtreme ? 1 : exponent + 1;
    if (wholeDigits <= 0)
        text.append("0.").append(-wholeDigits, '0').append(digits);
    else if (wholeDigits >= std::ssize(digits))
        text.append(digits).append(wholeDigits - digits.size(), '0');
    else
        text.append(digits.substr(0, wholeDigits)).append(".").append(digits.substr(wholeDigits));
    if (isExtreme)
        text.append(exponent > 0 ? "E+" : "E").append(std::to_string(exponent));
}

void appendField(std::string& text, std::string_view before, int64_t value, size_t width)
{
    const std::string digits = std::to_string(value);
    text.append(before).append(width - std::min(width, digits.size()), '0').append(digits);
}

/// The hours do not stop at 24.
void appendClock(std::string& text, int64_t milliseconds)
{
    const int64_t length = std::abs(milliseconds);
    appendField(text, milliseconds < 0 ? "-" : "", length / 3'600'000, 2);
    appendField(text, ":", length / 60'000 % 60, 2);
    appendField(text, ":", length / 1000 % 60, 2);
    if (length % 1000 != 0)
        appendField(text, ".", length % 1000, 3);
}

/// A time that the format hides is written all the same.
void appendMoment(std::string& text, year_month_day date, int64_t milliseconds, Kind kind)
{
    appendField(text, "", static_cast<int>(date.year()), 4);
    appendField(text, "-", static_cast<unsigned>(date.month()), 2);
    appendField(text, "-", static_cast<unsigned>(date.day()), 2);
    if (milliseconds != 0 || kind == Kind::DateTime || kind == Kind::Time) {
        text += 'T';
        appendClock(text, milliseconds);
    }
}

/// Excel takes 1900 for a leap year. Its day 60 is written as it shows it, which no calendar will accept.
year_month_day dateOf(int64_t serial, Epoch epoch)
{
    constexpr int leapDay = 60;
    if (epoch == Epoch::From1904)
        return sys_days(1904y / January / 1) + days(serial);
    if (serial == leapDay)
        return 1900y / February / 29;
    return sys_days(1899y / December / 30) + days(serial < leapDay ? serial + 1 : serial);
}

std::optional<year_month_day> parseDate(std::string_view text)
{
    if (text.size() != 10 || text[4] != '-' || text[7] != '-')
        return std::nullopt;
    const std::optional<int> number = parseCount(text.substr(0, 4));
    const year_month_day date{year(number.value_or(0)), month(parseCount(text.substr(5, 2)).value_or(0)),
                              day(parseCount(text.substr(8)).value_or(0))};
    return number && date.ok() ? std::optional(date) : std::nullopt;
}

/// `10:30` or `10:30:00.25`, in milliseconds.
std::optional<int64_t> parseClock(std::string_view text)
{
    double milliseconds = 0;
    for (const double unit : {3'600'000, 60'000, 1000}) {
        const std::optional<double> count = takeNumber(text);
        if (!count || *count < 0 || *count > 60)
            return std::nullopt;
        milliseconds += *count * unit;
        if (!consume(text, ":"))
            break;
    }
    return text.empty() ? std::optional<int64_t>(std::llround(milliseconds)) : std::nullopt;
}

std::optional<int64_t> parseDuration(std::string_view text)
{
    const int sign = consume(text, "-") ? -1 : 1;
    if (!consume(text, "P"))
        return std::nullopt;
    double seconds = 0;
    bool isInTime = false;
    while (!text.empty()) {
        isInTime |= consume(text, "T");
        const std::optional<double> count = takeNumber(text);
        const int unit = !isInTime            ? (consume(text, "D") ? 86'400 : 0)
                         : consume(text, "H") ? 3600
                         : consume(text, "M") ? 60
                                              : static_cast<int>(consume(text, "S"));
        if (!count || unit == 0)
            return std::nullopt;
        seconds += *count * unit;
    }
    if (!(std::abs(seconds) < tooManyDays * 86'400))
        return std::nullopt;
    return sign * std::llround(seconds * 1000);
}

/// Adds zeros to the number that starts at `start`. A whole amount of money is written without them.
void padDecimals(std::string& text, size_t start, const NumberFormat::Section& section)
{
    const size_t point = text.find('.', start);
    const bool isWhole = point == std::string::npos;
    const auto wanted = static_cast<size_t>(section.leastDecimals);
    const size_t present = isWhole ? 0 : text.size() - point - 1;
    if (present < wanted && text.find('E', start) == std::string::npos && (!isWhole || section.currency.empty()))
        text.append(isWhole ? "." : "").append(wanted - present, '0');
}

/// A number is written to CSV as it is, so its words may need neither quotes nor a guard against formulas.
bool canPassAsNumber(std::string_view text, const NumberFormat::Section& section)
{
    return text.find_first_of(",;|\"") == std::string_view::npos &&
           (section.before == "-" || section.before.find_first_of("=+-@") != 0);
}

} // namespace

CellText ValueSpeller::number(double value, const NumberFormat& format)
{
    if (!std::isfinite(value))
        return {"#NUM!"};
    m_text.clear();
    if (const NumberFormat::Section* section = format.sectionFor(value))
        return inSection(section->dropsSign ? std::abs(value) : value, *section);
    if (format.sections.empty() && format.kind != Kind::Number)
        return inSection(value, {format.kind});
    appendDecimal(m_text, value);
    return {m_text, true};
}

CellText ValueSpeller::inSection(double value, const NumberFormat::Section& section)
{
    if (!section.showsNumber)
        return {m_text = section.before};
    if (section.kind == Kind::Padded && appendPadded(value, section.pattern))
        return {m_text, isPlainDecimal(m_text)};
    m_text.append(section.before).append(section.currency);
    const bool isPercent = section.kind == Kind::Percent;
    const bool isTime = section.kind != Kind::Number && section.kind != Kind::Padded && !isPercent;
    if (isTime && appendSerial(value, section.kind))
        return {m_text += section.after};
    const size_t start = m_text.size();
    appendDecimal(m_text, value, isPercent ? 2 : -section.impliedDecimals);
    padDecimals(m_text, start, section);
    if (isPercent)
        m_text += '%';
    if (!isTime)
        m_text += section.after;
    return {m_text, canPassAsNumber(m_text, section), section.isScaled};
}

CellText ValueSpeller::text(std::string_view stored, const CellStyle& style, std::span<const TextRun> runs)
{
    const CellText cell = lettered({stored}, style.lettering, runs, m_lettered);
    const NumberFormat& format = *style.format;
    if ((format.beforeText.empty() && format.afterText.empty()) || isBlank(stored))
        return cell;
    if (runs.empty())
        return inLettering({m_text.assign(format.beforeText).append(stored).append(format.afterText)}, style.lettering);
    return {m_text.assign(format.beforeText).append(cell.text).append(format.afterText)};
}

CellText ValueSpeller::inCurrency(CellText cell, std::string_view currency)
{
    if (!cell.isNumber || !isPlainDecimal(cell.text) || !std::ranges::all_of(currency, isLetter))
        return cell;
    return {m_text = currencyPrefix(currency).append(cell.text), true};
}

CellText ValueSpeller::number(std::string_view stored, const NumberFormat& format)
{
    std::string_view rest = trimmed(stored);
    // Most numbers are already spelled as they should be.
    if (format.kind == Kind::Number && format.sections.empty() && rest.size() <= significantDigits &&
        !rest.starts_with("-0") && isPlainDecimal(rest))
        return {withoutTrailingZeros(rest), true};
    consume(rest, "+");
    const std::optional<double> value = takeNumber(rest);
    return value && rest.empty() ? number(*value, format) : CellText{stored};
}

CellText ValueSpeller::moment(std::string_view stored, const NumberFormat& format)
{
    std::string_view clock = trimmed(stored);
    if (clock.ends_with('Z'))
        clock.remove_suffix(1);
    const std::optional<year_month_day> date = parseDate(clock.substr(0, 10));
    clock.remove_prefix(date ? 10 : 0);
    consume(clock, "T");
    const std::optional<int64_t> time = date && clock.empty() ? 0 : parseClock(clock);
    if (!time || (!date && clock.find(':') == std::string_view::npos))
        return duration(stored, format);
    m_text.clear();
    // A time alone is often stored on the day before the calendar starts.
    if (!date || (format.kind == Kind::Time && *date >= 1899y / December / 30 && date->year() < 1900y))
        appendClock(m_text, *time);
    else
        appendMoment(m_text, sys_days(*date) + days(*time / millisecondsPerDay), *time % millisecondsPerDay,
                     format.kind);
    return {m_text};
}

CellText ValueSpeller::duration(std::string_view stored, const NumberFormat& format)
{
    const std::optional<int64_t> length = parseDuration(trimmed(stored));
    if (!length)
        return {stored};
    m_text.clear();
    // A date and time under a format that shows only the time is stored as the hours since the epoch.
    const bool isMoment = format.kind == Kind::Time && *length > 366 * millisecondsPerDay;
    if (!isMoment || !appendSerial(static_cast<double>(*length) / millisecondsPerDay, format.kind))
        appendClock(m_text, *length);
    return {m_text};
}

bool ValueSpeller::appendSerial(double days, Kind kind)
{
    if (std::abs(days) > tooManyDays || (days < 0 && kind != Kind::Elapsed))
        return false;
    const int64_t milliseconds = std::llround(days * millisecondsPerDay);
    const int64_t serial = milliseconds / millisecondsPerDay;
    // Counting from 1900, day 0 is no date.
    if (kind == Kind::Elapsed || (serial == 0 && (kind == Kind::Time || m_epoch == Epoch::From1900))) {
        appendClock(m_text, milliseconds);
        return true;
    }
    const year_month_day date = dateOf(serial, m_epoch);
    if (date > lastDate)
        return false;
    appendMoment(m_text, date, milliseconds % millisecondsPerDay, kind);
    return true;
}

bool ValueSpeller::appendPadded(double value, std::string_view pattern)
{
    if (value < 0 || value >= 1e15 || value != std::floor(value))
        return false;
    auto places = static_cast<size_t>(std::ranges::count(pattern, NumberFormat::digit));
    std::string padded;
    appendField(padded, "", static_cast<int64_t>(value), places);
    std::string_view digits = padded;
    for (const char symbol : pattern) {
        if (symbol != NumberFormat::digit) {
            m_text += symbol;
            continue;
        }
        // The first place takes the digits that the pattern has no room for.
        const size_t count = digits.size() - --places;
        m_text += digits.substr(0, count);
        digits.remove_prefix(count);
    }
    return true;
}

} // namespace cupel
