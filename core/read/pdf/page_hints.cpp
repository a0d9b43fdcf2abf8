#include "core/read/pdf/page_hints.h"
#include <algorithm>
#include <cmath>

namespace cupel {
QString DrawnTable::spelled() const
{
    QStringList numbers;
    for (const double edge : edges)
        numbers << QString::number(std::round(edge));
    return QString(header).remove('|') + '|' + QString(until).remove('|') + '|' + numbers.join(',');
}

std::optional<DrawnTable> DrawnTable::parse(const QString& text)
{
    const QStringList parts = text.split('|');
    DrawnTable table{parts.front().simplified(), parts.value(1).simplified()};
    bool isValid = parts.size() <= 3 && !table.header.isEmpty();
    for (const QString& number : parts.value(2).split(',', Qt::SkipEmptyParts)) {
        bool isNumber = false;
        table.edges.push_back(number.toDouble(&isNumber));
        isValid = isValid && isNumber && std::abs(table.edges.back()) < 1e5;
    }
    std::ranges::sort(table.edges);
    return isValid && table.edges.size() != 1 ? std::optional(table) : std::nullopt;
}

} // namespace cupel
