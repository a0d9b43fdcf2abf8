#include "core/draw/axis.h"

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "core/listing/display_format.h"
#include <QDate>
#include <QLocale>
#include <cmath>

namespace cupel {

namespace {

QString tickLabelOf(double value)
{
    const QString plain = DisplayFormat("#,##0.############").show(decimalOf(value, 12));
    return plain.size() > 14 || (plain == "0" && value != 0) ? QString::number(value, 'g', 6) : plain;
}

} // namespace

Axis Axis::ofNumbers(double least, double greatest, int mostTicks)
{
    Axis axis;
    axis.m_isLogarithmic = least > 0 && greatest > least * 1000;
    if (axis.m_isLogarithmic) {
        axis.m_from = std::floor(std::log10(least));
        axis.m_to = std::ceil(std::log10(greatest));
        const int step = static_cast<int>(axis.m_to - axis.m_from) / mostTicks + 1;
        for (auto power = static_cast<int>(axis.m_from); power <= axis.m_to; power += step)
            axis.m_ticks.push_back({std::pow(10, power), tickLabelOf(std::pow(10, power))});
        return axis;
    }
    least = least > 0 && least < greatest / 2 ? 0 : least;
    const double margin = greatest - least > std::abs(greatest) * 1e-9 ? (greatest - least) / 50
                          : greatest == 0                              ? 1
                                                                       : std::abs(greatest) / 10;
    const double wanted = (greatest - least + 2 * margin) / mostTicks;
    const double power = std::pow(10, std::floor(std::log10(wanted)));
    const double step = power * (wanted <= power ? 1 : wanted <= 2 * power ? 2 : wanted <= 5 * power ? 5 : 10);
    const auto first = static_cast<int64_t>(std::floor((least == 0 ? 0 : least - margin) / step));
    const auto last = static_cast<int64_t>(std::ceil((greatest + margin) / step));
    axis.m_from = static_cast<double>(first) * step;
    axis.m_to = static_cast<double>(last) * step;
    for (int64_t tick = first; tick <= last; ++tick)
        axis.m_ticks.push_back({static_cast<double>(tick) * step, tickLabelOf(static_cast<double>(tick) * step)});
    return axis;
}

Axis Axis::ofDays(double least, double greatest, int mostTicks)
{
    Axis axis;
    const double margin = std::max(0.5, (greatest - least) / 30);
    axis.m_from = least - margin;
    axis.m_to = greatest + margin;
    const double wanted = (axis.m_to - axis.m_from) / mostTicks;
    const int days = wanted <= 1 ? 1 : wanted <= 2 ? 2 : wanted <= 7 ? 7 : wanted <= 14 ? 14 : 0;
    const int months = wanted <= 31    ? 1
                       : wanted <= 62  ? 2
                       : wanted <= 92  ? 3
                       : wanted <= 183 ? 6
                                       : 12 * static_cast<int>(std::ceil(wanted / 366));
    QDate day = QDate::fromJulianDay(static_cast<int64_t>(std::ceil(axis.m_from)));
    day = days > 0 ? day : QDate(day.year(), 1, 1);
    for (; day.isValid() && static_cast<double>(day.toJulianDay()) <= axis.m_to;
         day = days > 0 ? day.addDays(days) : day.addMonths(months))
        if (const auto value = static_cast<double>(day.toJulianDay()); value >= axis.m_from)
            axis.m_ticks.push_back({value, QLocale::c().toString(day, days > 0      ? "d MMM yyyy"
                                                                      : months < 12 ? "MMM yyyy"
                                                                                    : "yyyy")});
    return axis;
}

double Axis::shareOf(double value) const
{
    return ((m_isLogarithmic ? std::log10(value) : value) - m_from) / (m_to - m_from);
}

} // namespace cupel
