#include "core/silver/values/dates.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/silver/values/zones.h"

#include <QDateTime>
#include <QRegularExpression>

#include <array>
#include <chrono>

namespace cupel {
namespace {

using Order = DateRules::Order;

struct Token {
    int number = 0;
    /// 0 for the name of a month.
    int digits = 0;
};

/// A date's three parts as written, and what follows them.
struct WrittenDate {
    std::array<Token, 3> parts;
    std::string_view separator;
    std::string_view rest;

    bool isYearFirst() const { return parts[0].digits == 4; }
    bool isAllDigits() const { return parts[0].digits > 0 && parts[1].digits > 0; }
    /// 25-03-04 is as often year first as day first.
    bool couldBeYearFirst() const { return separator == "-" && parts[0].digits == 2 && parts[2].digits == 2; }
    /// Such as 1.15.10.
    bool couldBeVersion() const
    {
        return separator == "." && parts[2].digits == 2 && parts[0].digits + parts[1].digits < 4;
    }
};

std::string_view takeWhile(std::string_view& text, bool (*belongs)(char))
{
    const std::string_view run = text.substr(0, std::ranges::find_if_not(text, belongs) - text.begin());
    text.remove_prefix(run.size());
    return run;
}

int numberOf(std::string_view digits)
{
    int number = 0;
    for (const char c : digits)
        number = number * 10 + (c - '0');
    return number;
}

bool isInName(char c)
{
    return isLetter(c) || (c & 0x80) != 0;
}

bool isSeparator(char c)
{
    return c == '-' || c == '/' || c == '.' || c == ' ' || c == ',';
}

std::optional<WrittenDate> partsOfDate(std::string_view text)
{
    WrittenDate date;
    for (size_t i = 0; i < date.parts.size(); ++i) {
        if (i > 0)
            date.separator = takeWhile(text, isSeparator);
        if (i > 0 && (consume(text, "de ") || consume(text, "del ")))
            takeWhile(text, isSeparator);
        const std::string_view digits = takeWhile(text, isDigit);
        if (i == 0 && digits.size() == 8 && (digits.starts_with("19") || digits.starts_with("20"))) {
            date.parts = {{{numberOf(digits.substr(0, 4)), 4},
                           {numberOf(digits.substr(4, 2)), 2},
                           {numberOf(digits.substr(6)), 2}}};
            break;
        }
        if (digits.size() == 3 || digits.size() > 4)
            return std::nullopt;
        date.parts[i] = {digits.empty() ? monthNamed(takeWhile(text, isInName)) : numberOf(digits),
                         static_cast<int>(digits.size())};
        if (digits.empty() && (date.parts[i].number == 0 || i == 2))
            return std::nullopt;
        if (i < 2 && !digits.empty() && !text.empty() && isLetter(text.front()))
            consume(text, "st") || consume(text, "nd") || consume(text, "rd") || consume(text, "th") ||
                consume(text, "er");
    }
    const auto [first, second, third] = date.parts;
    const bool hasYear = first.digits == 4 ? third.digits < 4 : third.digits != 1;
    date.rest = text;
    return hasYear && second.digits < 4 && first.digits + second.digits > 0 ? std::optional(date) : std::nullopt;
}

/// "mar" is March, or else a Tuesday.
std::optional<WrittenDate> splitDate(std::string_view text)
{
    static const WordList days("weekdays");
    const std::optional<WrittenDate> date = partsOfDate(text);
    if (date || !days.contains(text.substr(0, 3)))
        return date;
    takeWhile(text, isInName);
    takeWhile(text, isSeparator);
    return partsOfDate(text);
}

Problem orderOf(const WrittenDate& date, const DateRules& rules, Order& order)
{
    const int first = date.parts[0].number;
    const int second = date.parts[1].number;
    if (date.isYearFirst() ||
        (rules.order == Order::YearFirst && date.parts[0].digits == 2 && date.parts[2].digits == 2)) {
        order = Order::YearFirst;
    } else if (!date.isAllDigits()) {
        order = date.parts[0].digits == 0 ? Order::MonthFirst : Order::DayFirst;
    } else if (first > 12 && second > 12) {
        return Problem::ImpossibleDate;
    } else if (date.couldBeYearFirst() && !rules.isDeclared) {
        return Problem::UnclearDate;
    } else if (first > 12 || second > 12) {
        order = first > 12 ? Order::DayFirst : Order::MonthFirst;
        if (rules.order != Order::Unknown && rules.order != order)
            return Problem::OtherDateOrder;
    } else {
        order = first == second ? Order::DayFirst : rules.order;
        if (first != second && (rules.isMixed || order == Order::Unknown || order == Order::YearFirst))
            return Problem::UnclearDate;
    }
    return Problem::None;
}

struct Time {
    bool isGiven = false;
    QTime clock{0, 0};
    /// It is 24:00.
    bool endsDay = false;
    QString fraction;
    std::optional<int> offset;
    /// Such as CDT or Europe/Berlin.
    QString zone;
};

Problem readTime(std::string_view text, Time& time)
{
    static const QRegularExpression pattern(
        R"(^(?:T|,?\s+(?:(?:at|à|um|a las)\s+)?)(\d{1,2})[:h](\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?\s?m\.?|uhr)?\s*(z|utc|gmt)?(?:([+-])(\d\d|(?<=[ct].)\d):?(\d\d)?)?(?:(?<=\s)((?-i:[A-Z]{3,4})|[a-z]+/[a-z_/-]+))?$)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = pattern.match(toQString(text));
    if (!match.hasMatch())
        return Problem::NotADate;
    const auto number = [&](int group) { return match.capturedView(group).toInt(); };
    // "10:00-11:00" is more likely a span of time than a time with an offset. So is any that would end within four
    // hours, or with an offset that hardly any place has.
    constexpr int minutesPerDay = 24 * 60;
    const int span = ((number(8) - number(1)) * 60 + number(9) - number(2) + minutesPerDay) % minutesPerDay;
    if (match.captured(7) == "-" && !match.hasCaptured(3) && !match.hasCaptured(6) && !text.starts_with('T') &&
        (span <= 4 * 60 || number(8) > 10))
        return Problem::NotADate;
    time.zone = match.captured(10);
    if (!time.zone.isEmpty() && !time.zone.contains('/') && zonesCalled(time.zone).empty())
        return Problem::NotADate;
    int hour = number(1);
    if (match.hasCaptured(5))
        hour = hour > 12 ? -1 : hour % 12 + (match.captured(5).toLower() == "p" ? 12 : 0);
    time.isGiven = true;
    time.endsDay = hour == 24 && number(2) + number(3) + number(4) == 0;
    time.clock = QTime(time.endsDay ? 0 : hour, number(2), number(3));
    time.fraction = match.captured(4);
    while (time.fraction.endsWith('0'))
        time.fraction.chop(1);
    if (match.hasCaptured(6) || match.hasCaptured(7))
        time.offset = (match.captured(7) == "-" ? -60 : 60) * (number(8) * 60 + number(9));
    return time.clock.isValid() && number(8) <= 14 && number(9) < 60 ? Problem::None : Problem::ImpossibleDate;
}

bool isSerial(std::string_view text)
{
    return takeWhile(text, isDigit).size() == 5 && (text.empty() || text.front() == '.' || text.front() == ',');
}

Problem readUsualDay(std::string_view text, const DateRules& rules, std::string& buffer, Time& time)
{
    const std::optional<WrittenDate> date = splitDate(text);
    if (!date)
        return isSerial(text) ? Problem::SerialDate : Problem::NotADate;
    if (const Problem problem = date->rest.empty() ? Problem::None : readTime(date->rest, time);
        problem != Problem::None)
        return problem;
    Order order = Order::Unknown;
    if (const Problem problem = orderOf(*date, rules, order); problem != Problem::None)
        return problem;
    const Token written = date->parts[order == Order::YearFirst ? 0 : 2];
    // Two digits stand for 1969 to 2039. Those between may as well be a birth date as an expiry date.
    if (written.digits != 4 && written.number >= 40 && written.number < 69)
        return Problem::UnclearYear;
    const int year = written.digits == 4 ? written.number : written.number + (written.number < 69 ? 2000 : 1900);
    const int month = date->parts[order == Order::MonthFirst ? 0 : 1].number;
    const int day = date->parts[order == Order::DayFirst ? 0 : order == Order::MonthFirst ? 1 : 2].number;
    if (year == 0 || !(std::chrono::year(year) / month / day).ok())
        return Problem::ImpossibleDate;
    const auto digit = [](int number) { return static_cast<char>('0' + number % 10); };
    buffer = {
        digit(year / 1000), digit(year / 100), digit(year / 10), digit(year), '-', digit(month / 10), digit(month), '-',
        digit(day / 10),    digit(day)};
    return Problem::None;
}

/// Writes the ISO date to `buffer`, and reads any time that follows it.
Problem readDay(std::string_view text, const DateRules& rules, std::string& buffer, Time& time)
{
    if (!rules.format.isSet())
        return readUsualDay(text, rules, buffer, time);
    static const DateRules yearFirst{.order = Order::YearFirst, .isDeclared = true};
    const std::optional<std::string> reordered = rules.format.yearFirst(text);
    const bool isIso = text.size() >= 10 && text[4] == '-' && text[7] == '-';
    const Problem problem =
        reordered || isIso ? readUsualDay(reordered ? *reordered : text, yearFirst, buffer, time) : Problem::NotADate;
    return problem == Problem::NotADate ? Problem::OtherDateFormat : problem;
}

/// The one offset from UTC with which the zone's clocks showed this time.
std::optional<int> offsetIn(const QTimeZone& zone, const QDateTime& clock)
{
    const int before = zone.offsetFromUtc(clock.addDays(-1));
    const int after = zone.offsetFromUtc(clock.addDays(1));
    if (before == after)
        return before;
    const auto fits = [&](int offset) { return zone.offsetFromUtc(clock.addSecs(-offset)) == offset; };
    return fits(before) == fits(after) ? std::nullopt : std::optional(fits(before) ? before : after);
}

} // namespace

bool isIsoDate(std::string_view text)
{
    if (text.size() != 10 || text[4] != '-' || text[7] != '-')
        return false;
    bool areDigits = true;
    const auto pair = [&](size_t at) {
        areDigits &= isDigit(text[at]) && isDigit(text[at + 1]);
        return (text[at] - '0') * 10 + text[at + 1] - '0';
    };
    const int year = pair(0) * 100 + pair(2);
    const int month = pair(5);
    const int day = pair(8);
    return areDigits && year > 0 && (std::chrono::year(year) / month / day).ok();
}

bool DateEvidence::add(std::string_view text)
{
    if (isIsoDate(text.substr(0, 10))) {
        const std::string_view day = text.substr(8, 2);
        isoLater += day > "12" ? 1 : 0;
        isoUpToTwelfth += day <= "12" && day != text.substr(5, 2) ? 1 : 0;
        if (text.size() == 10)
            return true;
    }
    const std::optional<WrittenDate> date = splitDate(text);
    if (!date || (!date->rest.empty() && date->rest.find(':') == std::string_view::npos))
        return false;
    if (date->isYearFirst() || !date->isAllDigits() || date->couldBeYearFirst())
        return true;
    const int first = date->parts[0].number;
    const int second = date->parts[1].number;
    if (std::min(first, second) > 12 || std::max(first, second) > 31 || (date->couldBeVersion() && second > 12))
        return false;
    if (first != second)
        ++(first > 12 ? dayFirst : second > 12 ? monthFirst : unclear);
    return true;
}

DateEvidence& DateEvidence::operator+=(const DateEvidence& other)
{
    dayFirst += other.dayFirst;
    monthFirst += other.monthFirst;
    unclear += other.unclear;
    isoUpToTwelfth += other.isoUpToTwelfth;
    isoLater += other.isoLater;
    return *this;
}

std::optional<DateRules> declaredRules(const QString& dateOrder)
{
    if (dateOrder.isEmpty())
        return std::nullopt;
    return DateRules{dateOrder == "dmy"   ? Order::DayFirst
                     : dateOrder == "mdy" ? Order::MonthFirst
                                          : Order::YearFirst,
                     false, true};
}

DateRules evidentRules(const DateEvidence& column, const std::function<DateEvidence()>& file)
{
    const int64_t clear = column.dayFirst + column.monthFirst;
    const DateEvidence wider = column.unclear > clear ? file() : DateEvidence();
    const DateEvidence& deciding = clear == 0 ? wider : column;
    // A few clear dates that go against the rest of the file may be typos, and must not turn their neighbours.
    const bool isOutvoted = column.dayFirst > 0 ? wider.monthFirst > 0 : column.monthFirst > 0 && wider.dayFirst > 0;
    if (deciding.dayFirst + deciding.monthFirst == 0)
        return {};
    DateRules rules{deciding.dayFirst >= deciding.monthFirst ? Order::DayFirst : Order::MonthFirst,
                    isOutvoted || (deciding.dayFirst > 0 && deciding.monthFirst > 0)};
    rules.mayBeSwapped = clear > 0 && column.unclear == 0 && column.isoUpToTwelfth > 1 && column.isoLater == 0;
    return rules;
}

Problem readDate(std::string_view& text, const DateRules& rules, std::string& buffer)
{
    Time time;
    const Problem problem = readDay(text, rules, buffer, time);
    text = buffer;
    return problem;
}

void DateRules::nameZone(const QString& written)
{
    if (Time named; readTime(" 0:00:00 " + written.toStdString(), named) == Problem::None) {
        namedOffset = named.offset;
        namedZone = named.zone;
    }
}

Problem readTimestamp(std::string_view& text, const DateRules& rules, std::string& buffer)
{
    Time time;
    if (const Problem problem = readDay(text, rules, buffer, time); problem != Problem::None)
        return problem;
    if (time.isGiven && !time.offset && time.zone.isEmpty()) {
        time.offset = rules.namedOffset;
        time.zone = rules.namedZone;
    }
    const QDateTime moment(QDate::fromString(toQString(buffer), Qt::ISODate).addDays(time.endsDay ? 1 : 0), time.clock,
                           Qt::UTC);
    if (!time.offset && time.zone.contains('/')) {
        QTimeZone& zone = perThread([] { return QTimeZone(); });
        if (zone.id() != time.zone.toUtf8())
            zone = QTimeZone(time.zone.toUtf8());
        time.offset = zone.isValid() ? offsetIn(zone, moment) : std::nullopt;
        if (!time.offset)
            return zone.isValid() ? Problem::UnclearTime : Problem::NotADate;
    }
    if (!time.offset && !time.zone.isEmpty()) {
        time.offset = rules.zone ? offsetCalled(time.zone, rules.zone->id()) : std::nullopt;
        if (!time.offset)
            return Problem::UnconfirmedZone;
    }
    if (!time.offset && rules.zone) {
        time.offset = offsetIn(*rules.zone, moment);
        if (!time.offset)
            return Problem::UnclearTime;
    }
    QString iso = moment.addSecs(-time.offset.value_or(0)).toString(Qt::ISODate).chopped(1);
    if (!time.fraction.isEmpty())
        iso += '.' + time.fraction;
    text = buffer = (time.offset ? iso + 'Z' : iso).toStdString();
    return Problem::None;
}

Problem readDuration(std::string_view& text, std::string& buffer)
{
    static const QRegularExpression iso(
        R"(^(-?)P(?=.*\d)(?:(\d{1,6})W)?(?:(\d{1,7})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,12})(\.\d+)?S)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression clock(R"(^(-?)()()(\d{1,9}):([0-5]\d):([0-5]\d)(\.\d+)?$)");
    const QString written = toQString(text);
    const QRegularExpressionMatch match = (written.contains(':') ? clock : iso).match(written);
    if (!match.hasMatch())
        return Problem::NotADuration;
    constexpr std::array<int64_t, 5> secondsIn{604'800, 86'400, 3600, 60, 1};
    int64_t seconds = 0;
    for (int i = 0; i < std::ssize(secondsIn); ++i)
        seconds += match.capturedView(i + 2).toLongLong() * secondsIn[i];
    text = buffer = (match.captured(1) + QString::number(seconds) + match.captured(7)).toStdString();
    return Problem::None;
}

} // namespace cupel
