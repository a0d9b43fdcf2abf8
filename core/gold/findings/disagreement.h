#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// A value that owns its text.
struct HeldValue {
    std::string text;
    std::string qualifier;

    Value view() const { return {text, qualifier}; }
    /// The spelling by which equal values are equal.
    QString identity(DataType type) const;
};

/// The records may come in any order.
Result<std::vector<HeldValue>> holdValues(const Silver& silver, Rows recordNumbers, int column);

/// How badly values differ. Numbers are Low within a tenth of the larger, and Medium within half of it.
enum class Disagreement : uint8_t { None, Low, Medium, High };
QString nameOf(Disagreement level);

/// None for equal values, and for measurements within the column's tolerance.
Disagreement disagreementOf(const Value& a, const Value& b, const CanonicalColumn& column);
/// The worst between the first and any other, or between the least and the greatest.
Disagreement disagreementAmong(std::span<const HeldValue> values, const CanonicalColumn& column);

} // namespace cupel
