#pragma once

#include "core/silver/values/date_format.h"
#include "core/silver/values/problem.h"

#include <QTimeZone>
#include <string>

namespace cupel {

/// What some values say about the order of day and month.
struct DateEvidence {
    int64_t dayFirst = 0;
    int64_t monthFirst = 0;
    int64_t unclear = 0;
    /// ISO dates that would be other dates with day and month swapped, and those that would be none.
    int64_t isoUpToTwelfth = 0;
    int64_t isoLater = 0;

    /// Returns whether the text is a date at all.
    bool add(std::string_view text);
    DateEvidence& operator+=(const DateEvidence& other);
    static void pack(auto& self, auto& all)
    {
        auto& [dayFirst, monthFirst, unclear, isoUpToTwelfth, isoLater] = self;
        all(dayFirst, monthFirst, unclear, isoUpToTwelfth, isoLater);
    }
};

struct DateRules {
    enum class Order : uint8_t { Unknown, DayFirst, MonthFirst, YearFirst };

    Order order = Order::Unknown;
    /// The column has both orders, so a date that fits both cannot be read.
    bool isMixed = false;
    bool isDeclared = false;
    /// With one, only it and ISO 8601 are read.
    DateFormat format;
    /// Of timestamps that give none.
    std::optional<QTimeZone> zone;
    /// What the header or a note names: an offset, or an abbreviation such as CEST. They count before `zone`.
    std::optional<int> namedOffset;
    QString namedZone;
    /// A spreadsheet with the other order has made dates of those that it could, and left the rest as text.
    bool mayBeSwapped = false;

    /// Takes a zone as it may follow a time: "UTC", "GMT-05:00", "CEST".
    void nameZone(const QString& written);

    bool operator==(const DateRules&) const = default;
};

/// The rules that a vendor's date order gives, if it has one.
std::optional<DateRules> declaredRules(const QString& dateOrder);

/// The rules that the evidence gives. `file` is asked only when the column leaves doubt.
DateRules evidentRules(const DateEvidence& column, const std::function<DateEvidence()>& file);

/// Whether it is a day that exists, written as 2025-03-04.
bool isIsoDate(std::string_view text);

// Each turns trimmed `text` into its ISO 8601 spelling, in place or in `buffer`.

/// A time of day after the date is dropped.
Problem readDate(std::string_view& text, const DateRules& rules, std::string& buffer);

/// One with a zone, its own or that of the rules, becomes UTC and ends in Z. One without stays as it is.
Problem readTimestamp(std::string_view& text, const DateRules& rules, std::string& buffer);

/// Gives seconds, from ISO 8601's weeks to seconds or from h:mm:ss.
Problem readDuration(std::string_view& text, std::string& buffer);

} // namespace cupel
