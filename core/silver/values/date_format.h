#pragma once

#include "core/base/result.h"

#include <QRegularExpression>

#include <optional>

namespace cupel {

/// How a mapping says that its dates are written: `dd.mm.yyyy hh:mm`, or `excel` or `excel1904` for serial numbers.
class DateFormat {
public:
    DateFormat() = default;
    explicit DateFormat(const QString& format);

    bool isSet() const { return !m_format.isEmpty(); }
    Status validate() const;
    /// The date with its year first, and then any time. Nothing if the text is not in this format.
    std::optional<std::string> yearFirst(std::string_view text) const;

    bool operator==(const DateFormat& other) const { return m_format == other.m_format; }

private:
    bool isSerial() const { return m_format == "excel" || m_format == "excel1904"; }
    std::optional<std::string> fromSerial(std::string_view text) const;

    QString m_format;
    /// Null unless the format is a pattern.
    std::shared_ptr<const QRegularExpression> m_pattern;
};

} // namespace cupel
