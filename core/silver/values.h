#pragma once

#include "core/catalog/data_type.h"
#include "core/silver/dates.h"
#include "core/silver/numbers.h"

namespace cupel {

/// How one attribute of one table spells its values.
struct Conventions {
    NumberRules numbers;
    DateRules dates;
};

/// A cell as silver reads it. The views last as long as the cell's text and the buffer.
struct Value {
    /// In the type's one spelling; empty if there is none or it cannot be read.
    std::string_view text;
    /// `<`, `>`, `<=`, `>=` or `ND`.
    std::string_view qualifier;
    Problem problem = Problem::None;

    bool isPresent() const { return !text.empty() || !qualifier.empty(); }
};

Value readValue(CellText cell, DataType type, const Conventions& conventions, std::string& buffer);

/// Whether a typed column takes the text for an empty cell: `NA`, `N/A`, `null`, `-` or `.`.
bool isMissingWord(std::string_view trimmedText);

/// The spelling by which equal values are equal: 8.70 and 8.7 give the same.
std::string_view comparable(std::string_view text, DataType type);

/// Negative, zero or positive. The type must be ordered.
int compareValues(std::string_view a, std::string_view b, DataType type);

/// What a steward typed, such as a min or a key, in the type's spelling. Either decimal mark is understood.
Result<QString> typedValue(const QString& text, DataType type);

/// A time that a steward typed, as Delivery::receivedAt has it. One with no zone is taken as UTC.
Result<QString> utcTime(const QString& text);

/// Whether two spellings are of one unit.
bool isSameUnit(const QString& a, const QString& b);

} // namespace cupel
