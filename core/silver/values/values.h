#pragma once

#include "core/base/text_column.h"
#include "core/catalog/data_type.h"
#include "core/silver/values/dates.h"
#include "core/silver/values/missing_words.h"
#include "core/silver/values/numbers.h"

namespace cupel {

/// How one attribute of one table spells its values.
struct Conventions {
    NumberRules numbers;
    DateRules dates;
    MissingWords missingWords;

    bool operator==(const Conventions&) const = default;
};

/// How SQL and typed exports take a value apart. A non-detect has a limit, and no measurement.
enum class ValuePart : uint8_t { Measurement, Qualifier, Limit };

/// A cell as silver reads it. The views last as long as the cell's text and the buffer.
struct Value {
    /// In the type's one spelling; empty if there is none or it cannot be read.
    std::string_view text;
    /// `<`, `>`, `<=`, `>=` or `ND`; or the flag of a value that was measured, such as `J`.
    std::string_view qualifier;
    Problem problem = Problem::None;

    bool isPresent() const { return !text.empty() || !qualifier.empty(); }
    bool isBelow() const { return qualifier.starts_with('<') || (text.empty() && qualifier == "ND"); }
    bool isAbove() const { return qualifier.starts_with('>'); }
    /// Whether `text` is a limit, and not a measurement.
    bool isCensored() const { return isBelow() || isAbove(); }
    /// As a laboratory reports it: `<0.5`, `ND`, `5.0 J`.
    std::string spelled() const;
    /// Undoes spelled(), for a number.
    static Value fromSpelled(std::string_view spelled);
    std::string_view part(ValuePart which) const
    {
        return which == ValuePart::Qualifier                 ? qualifier
               : isCensored() == (which == ValuePart::Limit) ? text
                                                             : std::string_view();
    }
    /// Adds the spelling by which equal values are equal.
    void appendComparable(std::string& to, DataType type) const;
};

Value readValue(CellText cell, DataType type, const Conventions& conventions, std::string& buffer);

/// Drops the zeros after the point, or says that something else is there.
Problem makeWhole(std::string_view& decimal);

/// The spelling by which equal values are equal: 8.70 and 8.7 give the same.
std::string_view comparable(std::string_view text, DataType type);

/// Negative, zero or positive. The type must be ordered.
int compareValues(std::string_view a, std::string_view b, DataType type);

/// What a steward typed, such as a min or a key, in the type's spelling. Either decimal mark is understood.
Result<QString> typedValue(const QString& text, DataType type);

/// The same in place, for a bound, which may have a fraction where the values may not.
Status typeBound(QString& bound, DataType type);
/// An item of a steward's list, as comparable() gives the values that it stands for.
std::string comparableItem(const QString& item, DataType type);

/// A time that a steward typed, as Delivery::receivedAt has it. One with no zone is taken as UTC.
Result<QString> utcTime(const QString& text);

} // namespace cupel
