#include "core/silver/values/date_format.h"

#include "core/base/text.h"
#include "core/read/cell_kind.h"

#include <QDateTime>

#include <cmath>

namespace cupel {
namespace {

/// Letter case is ignored, as in a spreadsheet: `mm` is minutes after hours, and otherwise the month.
QString patternOf(const QString& format)
{
    static const QRegularExpression token("y+|m+|d+|h+|s+|.");
    QString pattern;
    bool followsHour = false;
    for (const QRegularExpressionMatch& match : token.globalMatch(format)) {
        const QString run = match.captured();
        const auto isPart = [&](qsizetype at) {
            return at >= 0 && at < format.size() && QString("ymdhs").contains(format[at]);
        };
        // Where parts touch, only their widths tell them apart.
        const QString digits =
            isPart(match.capturedStart() - 1) || isPart(match.capturedEnd()) ? R"(\d\d)" : R"(\d\d?)";
        if (run == "yyyy" || run == "yy")
            pattern += QString(R"((?<year>\d{%1}))").arg(run.size());
        else if (run == "mmm" || run == "mmmm")
            pattern += "(?<name>[a-z]+)";
        else if (run == "m" || run == "mm")
            pattern += (std::exchange(followsHour, false) ? "(?<minute>" : "(?<month>") + digits + ')';
        else if (run == "d" || run == "dd")
            pattern += "(?<day>" + digits + ')';
        else if (run == "h" || run == "hh")
            pattern += "(?<hour>" + digits + ')';
        else if (run == "ss")
            pattern += R"((?<second>\d\d))";
        else
            pattern += run == " " ? R"(\s+)" : QRegularExpression::escape(run);
        followsHour |= run.startsWith('h');
    }
    return '^' + pattern + R"((?<rest>(?!\d).*)$)";
}

} // namespace

DateFormat::DateFormat(const QString& format) : m_format(format.trimmed().toLower())
{
    if (isSet() && !isSerial())
        m_pattern =
            std::make_shared<const QRegularExpression>(patternOf(m_format), QRegularExpression::CaseInsensitiveOption);
}

Status DateFormat::validate() const
{
    const QStringList parts = m_pattern ? m_pattern->namedCaptureGroups() : QStringList();
    if (!isSet() || isSerial() ||
        (parts.contains("year") && parts.contains("month") != parts.contains("name") && parts.contains("day")))
        return {};
    return fail(tr("The date format %1 needs a year, a month and a day, each once.").arg(inQuotes(m_format)),
                tr("Write it as dd.mm.yyyy, yymmdd or d mmm yyyy hh:mm; or as excel or excel1904 for serial numbers."));
}

std::optional<std::string> DateFormat::yearFirst(std::string_view text) const
{
    if (isSerial())
        return fromSerial(text);
    const QRegularExpressionMatch match = m_pattern->match(toQString(text));
    if (!match.hasMatch())
        return std::nullopt;
    const auto part = [&](QStringView name) { return match.captured(name).rightJustified(2, '0'); };
    const QString month = match.hasCaptured(u"name")
                              ? QString::number(monthNamed(match.captured(u"name").toStdString()))
                              : part(u"month");
    QString date = part(u"year") + '-' + month + '-' + part(u"day");
    if (match.hasCaptured(u"hour"))
        date += ' ' + part(u"hour") + ':' + part(u"minute") + ':' + part(u"second");
    return (date + match.captured(u"rest")).toStdString();
}

std::optional<std::string> DateFormat::fromSerial(std::string_view text) const
{
    // Excel counts a 29 February 1900 that never was, so its first sixty days are not to be trusted.
    constexpr double first = 61;
    constexpr double last = 2'957'003;
    constexpr double secondsPerDay = 86'400;
    bool isNumber = false;
    const double days = toQString(text).replace(',', '.').toDouble(&isNumber);
    if (!isNumber || !(days >= first && days <= last))
        return std::nullopt;
    const QDate epoch = m_format == "excel" ? QDate(1899, 12, 30) : QDate(1904, 1, 1);
    return epoch.startOfDay(Qt::UTC)
        .addSecs(std::llround(days * secondsPerDay))
        .toString("yyyy-MM-dd hh:mm:ss")
        .toStdString();
}

} // namespace cupel
