#pragma once

#include <QString>

namespace cupel {

/// What a header is, where it is a value and no name. The later ones are the less telling.
enum class HeaderValue { Date, Month, Year, Depth, Period, Number, None };

HeaderValue kindOfHeader(const QString& text);

/// The start and the length of the longest part of a header that is a date, a depth or the like: the `Apr 25` of
/// `Apr 25 Budget`. The length is 0 if there is none.
std::pair<qsizetype, qsizetype> valueInHeader(const QString& text);

/// The header with `*` for such a part and `#` for other numbers, so that next month's headers equal this month's.
QString generalisedHeader(const QString& text);

} // namespace cupel
