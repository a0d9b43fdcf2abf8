#pragma once

#include "core/listing/listing.h"

namespace cupel {

/// How a number or a date is written for people, in Excel's terms: `0.00`, `#,##0.00`, `dd/mm/yyyy`, `hh:mm`.
class DisplayFormat {
public:
    DisplayFormat() = default;
    /// One that is not valid changes nothing.
    explicit DisplayFormat(const QString& code);

    static Status validate(const QString& code);
    bool isOfNumbers() const { return m_decimals >= 0; }
    bool isOfDates() const { return !m_dateParts.isEmpty(); }

    /// Text that it is not for stays as it is. A limit keeps its digits, since <0.004 is not <0.00.
    QString show(std::string_view cell) const;
    bool groupsThousands() const { return m_isGrouped; }

private:
    QString showNumber(std::string_view decimal, bool keepsDigits) const;
    QString showDate(const QString& iso) const;

    int m_decimals = -1;
    /// Those of them that are written even if they are zeros.
    int m_fixedDecimals = 0;
    bool m_isGrouped = false;
    QStringList m_dateParts;
};

/// A column's own, or for an amount of money `#,##0.00`.
QString shownFormatOf(const QString& format, bool isMoney);

/// A number with more digits than a computation has, such as 4.00000000000002, as people would write it.
QString withoutNoise(const QString& cell);

/// The same listing with each cell in its column's format.
ListingPtr inOwnFormats(const ListingPtr& listing);

} // namespace cupel
