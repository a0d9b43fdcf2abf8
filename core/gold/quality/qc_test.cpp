#include "core/gold/quality/qc_test.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/base/text.h"
#include <QDateTime>
#include <QRegularExpression>
#include <cmath>

namespace cupel {
namespace {

using TestKind = QcTest::Kind;

std::string typedDecimal(const QString& text)
{
    return typedValue(text, DataType::Numeric).value_or(QString()).toStdString();
}

std::optional<QcTest> testIn(const QString& text, QcCheck check)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression absent(R"(^(?:not detected|non-?detect|nd|bdl|< ?(?:limit|m?dl|m?rl|lo[dqr]))$)",
                                           anyCase);
    static const QRegularExpression window(R"(^([\d.,]+) ?%? ?(?:-|–|to) ?([\d.,]+) ?(?:%(?: ?rec\w*)?)?$)", anyCase);
    static const QRegularExpression bounded(R"(^(<=|≤|<|±|\+/-)? ?(log)? ?([\d.,]+) ?(.*)$)", anyCase);
    static const QRegularExpression days("^(?:d|days?)?$", anyCase);
    static const QRegularExpression hours("^(?:h|hrs?|hours?)$", anyCase);
    if (text.contains(absent))
        return QcTest{TestKind::NotDetected};
    if (const QRegularExpressionMatch parts = window.match(text); parts.hasMatch()) {
        const QcTest test{TestKind::Window, false, typedDecimal(parts.captured(1)), typedDecimal(parts.captured(2))};
        return test.low.empty() || test.bound.empty() || compareDecimals(test.low, test.bound) > 0
                   ? std::nullopt
                   : std::optional(test);
    }
    const QRegularExpressionMatch parts = bounded.match(text);
    QcTest test{.isStrict = parts.captured(1) == "<", .bound = typedDecimal(parts.captured(3))};
    static const QRegularExpression share(R"(^% ?(?:rpd|rec\w*|diff\w*)$)", anyCase);
    const QString unit = parts.captured(4).contains(share) ? "%" : parts.captured(4);
    if (test.bound.empty() || (parts.hasCaptured(2) && unit != "%"))
        return std::nullopt;
    if (unit == "%")
        test.kind = parts.hasCaptured(2) ? TestKind::LogPercent : TestKind::Percent;
    else if (check == QcCheck::HoldingTime && (unit.contains(days) || unit.contains(hours)))
        test.kind = unit.contains(days) ? TestKind::Days : TestKind::Hours;
    else
        test = {TestKind::Amount, test.isStrict, {}, test.bound, unit};
    return test;
}

double numberOf(std::string_view decimal)
{
    return QByteArrayView(decimal).toDouble();
}

std::string differenceOf(std::string_view a, std::string_view b)
{
    return addDecimals(a, multiplyDecimals(b, "-1"));
}

/// With more digits where a tenth would look like the bound and is not.
std::string tenthsOf(double number, const QcTest* test)
{
    const std::string text = QByteArray::number(number, 'f', 1).toStdString();
    const std::string exact = decimalOf(number, 6);
    const auto isBound = [&](const std::string& bound) {
        return !bound.empty() && compareDecimals(text, bound) == 0 && compareDecimals(exact, bound) != 0;
    };
    return test && (isBound(test->bound) || isBound(test->low)) ? exact : text == "-0.0" ? "0.0" : text;
}

/// Whether `figure` keeps to the test's bound times `scale`, which spares a division.
std::optional<bool> keepsTo(const QcTest* test, std::string_view figure, std::string_view scale = "1")
{
    if (!test)
        return std::nullopt;
    return compareDecimals(figure, multiplyDecimals(test->bound, scale)) < (test->isStrict ? 0 : 1);
}

bool isOfKind(const QcTest* test, TestKind kind)
{
    return test && test->kind == kind;
}

} // namespace

Result<QcTest> QcTest::parse(const QString& text, QcCheck check)
{
    using enum Kind;
    std::pair<std::vector<Kind>, QString> usual{{Percent, LogPercent, Amount, Window}, "75-125%, <= 15%, <= 0.2"};
    if (check <= QcCheck::LabDuplicate)
        usual = {{Percent, LogPercent, Amount}, "< 30%, < log30%, <= 0.5"};
    else if (check <= QcCheck::LabBlank)
        usual = {{NotDetected, Amount}, "not detected, <= 0.5"};
    else if (check == QcCheck::HoldingTime)
        usual = {{Days, Hours}, "<= 2 d, <= 48 h"};
    const std::optional<QcTest> test = testIn(text.simplified(), check);
    if (!test || std::ranges::count(usual.first, test->kind) == 0)
        return fail(tr("%1 is not a test of a %2.").arg(inQuotes(text), labelOf(check)),
                    tr("Write one such as: %1.").arg(usual.second));
    return *test;
}

QcOutcome compareDuplicates(const QcTest* test, const HeldValue& one, const HeldValue& other)
{
    const char* unit = isOfKind(test, TestKind::Amount)       ? ""
                       : isOfKind(test, TestKind::LogPercent) ? "% RPD of logs"
                                                              : "% RPD";
    const std::string a = one.text.empty() ? "0" : one.text;
    const std::string b = other.text.empty() ? "0" : other.text;
    // A value that lies in the range of the other's limit may be the very same.
    const auto allows = [](const Value& limit, const Value& value) {
        if (limit.isBelow())
            return value.isBelow() ||
                   (!value.isAbove() && !limit.text.empty() && compareDecimals(value.text, limit.text) <= 0);
        return limit.isAbove() && !value.isBelow() && (value.isAbove() || compareDecimals(value.text, limit.text) >= 0);
    };
    if (allows(one.view(), other.view()) || allows(other.view(), one.view()) || compareDecimals(a, b) == 0)
        return {isOfKind(test, TestKind::Amount) ? "0" : "0.0", unit, test ? std::optional(true) : std::nullopt};
    const std::string distance = distanceBetween(a, b);
    if (isOfKind(test, TestKind::Amount))
        return {distance, unit, keepsTo(test, distance)};
    if (isOfKind(test, TestKind::LogPercent)) {
        const double x = std::log(std::max(1.0, numberOf(a)));
        const double y = std::log(std::max(1.0, numberOf(b)));
        const double share = x + y > 0 ? 200 * std::abs(x - y) / (x + y) : 0;
        return {tenthsOf(share, test), unit, keepsTo(test, decimalOf(share, 12))};
    }
    const std::string sum = addDecimals(distanceBetween(a, "0"), distanceBetween(b, "0"));
    return {tenthsOf(200 * numberOf(distance) / numberOf(sum), test), unit,
            keepsTo(test, multiplyDecimals(distance, "200"), sum)};
}

QcOutcome judgeBlank(const QcTest* test, const HeldValue& value, const std::string& limit)
{
    const Value blank = value.view();
    QcOutcome outcome{blank.isCensored() ? blank.spelled() : value.text};
    if (isOfKind(test, TestKind::NotDetected))
        outcome.isPassed =
            blank.isBelow() || (!blank.isAbove() && (compareDecimals(blank.text, "0") <= 0 ||
                                                     (!limit.empty() && compareDecimals(blank.text, limit) < 0)));
    else if (!blank.isCensored())
        outcome.isPassed = keepsTo(test, blank.text);
    else if (test && blank.isBelow() && (blank.text.empty() || compareDecimals(blank.text, test->bound) <= 0))
        outcome.isPassed = true;
    else if (test && blank.isAbove() && compareDecimals(blank.text, test->bound) >= 0)
        outcome.isPassed = false;
    return outcome;
}

QcOutcome judgeRecovery(const QcTest* test, const HeldValue& value, const std::string& expected,
                        const HeldValue& unspiked)
{
    const auto amountOf = [](const HeldValue& one) {
        return one.view().isBelow() || one.text.empty() ? "0" : one.text;
    };
    const std::string found = differenceOf(amountOf(value), amountOf(unspiked));
    const std::string distance = distanceBetween(found, expected);
    if (isOfKind(test, TestKind::Amount))
        return {distance, "", keepsTo(test, distance)};
    if (isOfKind(test, TestKind::LogPercent))
        return compareDuplicates(test, {found}, {expected});
    if (compareDecimals(expected, "0") <= 0)
        return {};
    QcOutcome outcome{tenthsOf(100 * numberOf(found) / numberOf(expected), test), "% recovery"};
    const std::string percent = multiplyDecimals(found, "100");
    if (isOfKind(test, TestKind::Window))
        outcome.isPassed = keepsTo(test, percent, expected) == true &&
                           compareDecimals(percent, multiplyDecimals(test->low, expected)) >= 0;
    else
        outcome.isPassed = keepsTo(test, multiplyDecimals(distance, "100"), expected);
    return outcome;
}

QcOutcome judgeHoldingTime(const QcTest* test, std::string_view start, std::string_view end)
{
    constexpr size_t dateLength = 10;
    const bool isInDays = start.size() <= dateLength || end.size() <= dateLength;
    // Times with no zone are taken to be in the same one.
    const auto timeOf = [&](std::string_view text) {
        QDateTime time = QDateTime::fromString(toQString(isInDays ? text.substr(0, dateLength) : text), Qt::ISODate);
        return time.timeSpec() == Qt::LocalTime ? QDateTime(time.date(), isInDays ? QTime(0, 0) : time.time(), Qt::UTC)
                                                : time;
    };
    const int64_t seconds = timeOf(start).secsTo(timeOf(end));
    const bool isInHours = isOfKind(test, TestKind::Hours);
    const int perUnit = isInHours ? 3600 : 86'400;
    QcOutcome outcome{std::string(withoutTrailingZeros(tenthsOf(static_cast<double>(seconds) / perUnit, test))),
                      isInHours ? "h" : "d", keepsTo(test, std::to_string(seconds), std::to_string(perUnit))};
    // Dates leave the hours open by a day either way.
    if (test && isInDays && isInHours &&
        keepsTo(test, std::to_string(seconds - 86'399), "3600") !=
            keepsTo(test, std::to_string(seconds + 86'399), "3600"))
        outcome.isPassed.reset();
    if (test && seconds < 0)
        outcome.isPassed = false;
    return outcome;
}

} // namespace cupel
