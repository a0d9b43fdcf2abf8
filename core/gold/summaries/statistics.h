#pragma once

#include <QStringList>
#include <string>
#include <vector>

namespace cupel {

/// Those of a summary that names none: count, mean, median, std_dev, min and max.
const QStringList& usualStatistics();
/// Those, sum, distinct, and the percentiles p1 to p99.
bool isStatistic(const QString& name);
/// "Std. deviation", "90th percentile".
QString headingOfStatistic(const QString& name);
inline bool isCountingStatistic(const QString& name)
{
    return name == "count" || name == "distinct";
}

/// What a group's statistics are made from.
struct Tally {
    int64_t count = 0;
    std::vector<double> numbers;
    /// Exact. Empty if nothing was added.
    std::string sum;
    /// A number for each value, which equal ones share.
    std::vector<uint32_t> ids;

    void addToSum(std::string_view decimal);
    void add(const Tally& other);
    /// As plain decimals; empty where there is none. A percentile is that of Excel's PERCENTILE.INC.
    QStringList figures(const QStringList& statistics);
};

} // namespace cupel
