#pragma once

#include "core/base/job.h"
#include "core/listing/listing.h"

namespace cupel {

/// What a filter arrow asks of one column.
struct Condition {
    /// By its name in the listing.
    QString column;
    /// Whole cells, with an empty one for no value. With `isExclusion`, they are the ones to leave out.
    QStringList values;
    bool isExclusion = true;
    /// Numbers, or dates and other text in the order of their characters. Each is included, and empty for no bound.
    QString from;
    QString to;

    bool isSet() const { return !isExclusion || !values.isEmpty() || !from.isEmpty() || !to.isEmpty(); }
    bool operator==(const Condition&) const = default;
};
using Conditions = std::vector<Condition>;

/// From `site = A|B; kind != void; amount >= 100; paid_on <= 2025-03-31`. A backslash keeps the next character as it
/// is.
Result<Conditions> parseConditions(const QString& text);
QString spellConditions(const Conditions& conditions);
/// "site is A or B; amount from 100".
QString describeConditions(const Conditions& conditions);

/// The parts between the separators that no backslash keeps, each with its backslashes.
QStringList splitUnescaped(const QString& text, QChar separator);
QString unescaped(const QString& text);
QString escapedForList(const QString& text);

/// The rows that meet them all, ascending. A non-detect is in a range only if its limit is.
Result<std::vector<uint32_t>> rowsMeeting(const Listing& listing, const Conditions& conditions, const Job& job);

} // namespace cupel
