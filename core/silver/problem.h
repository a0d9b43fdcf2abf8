#pragma once

#include "core/base/listing.h"

namespace cupel {

/// Everything that silver can find wrong. problem.cpp has the rule, severity and wording of each.
enum class Problem : uint8_t {
    None,
    // A value cannot be read.
    NotANumber,
    UnclearNumber,
    OtherDecimalMark,
    NotAnInteger,
    NotABoolean,
    NotADate,
    ImpossibleDate,
    UnclearDate,
    OtherDateOrder,
    UnclearYear,
    SerialDate,
    NotADuration,
    OtherUnit,
    Percentage,
    // A value breaks a rule, or gives cause for doubt.
    BelowMin,
    AboveMax,
    Missing,
    UnknownFlag,
    SecondValue,
    // A record.
    EmptyKey,
    StrayQuote,
    UnclosedQuote,
    ShiftedRow,
    SpansRows,
    OddWidth,
    BeyondHeader,
    // A whole table.
    KeyUnmapped,
    KeyPartUnmapped,
    RequiredUnmapped,
    DoubtfulLines,
};

Severity severityOf(Problem problem);

/// The name in the `rule` column of findings.
QString ruleOf(Problem problem);

/// Cause and remedy. `value` is the text at fault, `column` the canonical column, and `detail` depends on the problem.
QString messageOf(Problem problem, const QString& value, const QString& column, const QString& detail);

/// A few words that follow a count: "above the max".
QString summaryOf(Problem problem);

} // namespace cupel
