#include "core/gold/summaries/statistics.h"

#include "core/base/arithmetic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include <QRegularExpression>
#include <cmath>
#include <numeric>

namespace cupel {

namespace {

/// The numbers are in order.
double measureOf(const QString& name, const std::vector<double>& numbers)
{
    const auto size = static_cast<double>(numbers.size());
    const double median = std::midpoint(numbers[(numbers.size() - 1) / 2], numbers[numbers.size() / 2]);
    if (name == "median" || name == "min" || name == "max")
        return name == "median" ? median : name == "min" ? numbers.front() : numbers.back();
    if (name.startsWith('p')) {
        const double place = (size - 1) * name.mid(1).toInt() / 100;
        const auto below = static_cast<size_t>(place);
        return std::lerp(numbers[below], numbers[std::min(below + 1, numbers.size() - 1)], place - std::floor(place));
    }
    // Summing distances from the median keeps the digits that a large common part would cost.
    double sum = 0;
    for (const double number : numbers)
        sum += number - median;
    const double mean = median + sum / size;
    if (name == "mean")
        return mean;
    double squares = 0;
    for (const double number : numbers)
        squares += (number - mean) * (number - mean);
    return numbers.size() > 1 ? std::sqrt(squares / (size - 1)) : NAN;
}

} // namespace

const QStringList& usualStatistics()
{
    static const QStringList names{"count", "mean", "median", "std_dev", "min", "max"};
    return names;
}

bool isStatistic(const QString& name)
{
    static const QRegularExpression further(R"(^(?:sum|distinct|p[1-9]\d?)$)");
    return usualStatistics().contains(name) || name.contains(further);
}

QString headingOfStatistic(const QString& name)
{
    if (name.startsWith('p'))
        return tr("Percentile %1").arg(name.mid(1));
    return name == "std_dev" ? tr("Std. deviation") : name.left(1).toUpper() + name.mid(1);
}

void Tally::addToSum(std::string_view decimal)
{
    if (!decimal.empty())
        sum = addDecimals(sum.empty() ? "0" : sum, decimal);
}

void Tally::add(const Tally& other)
{
    count += other.count;
    numbers.insert(numbers.end(), other.numbers.begin(), other.numbers.end());
    ids.insert(ids.end(), other.ids.begin(), other.ids.end());
    addToSum(other.sum);
}

QStringList Tally::figures(const QStringList& statistics)
{
    std::ranges::sort(numbers);
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    QStringList all;
    for (const QString& name : statistics) {
        if (isCountingStatistic(name) || name == "sum") {
            all << (name == "sum" ? toQString(sum) : QString::number(name == "count" ? count : std::ssize(ids)));
            continue;
        }
        const double measure = numbers.empty() ? NAN : measureOf(name, numbers);
        const int digits = name == "mean" || name == "std_dev" ? 10 : name.startsWith('p') ? 12 : 15;
        all << (std::isfinite(measure) ? toQString(decimalOf(measure, digits)) : QString());
    }
    return all;
}

} // namespace cupel
