#pragma once

#include "core/base/result.h"
#include "core/base/severity.h"

namespace cupel {

/// Everything that silver can find wrong. problem.cpp has the names, severity and wording of each.
enum class Problem : uint8_t {
    None,
    // A value cannot be read.
    NoPart,
    NoMatch,
    NoReferenceRow,
    NotANumber,
    UnclearNumber,
    OtherDecimalMark,
    NotAnInteger,
    NotABoolean,
    NotADate,
    OtherDateFormat,
    ImpossibleDate,
    UnclearDate,
    OtherDateOrder,
    UnclearYear,
    UnclearTime,
    SerialDate,
    NotADuration,
    UnreadableLimit,
    ContradictedFlag,
    OtherUnit,
    ContradictedUnit,
    BlankUnit,
    UnexpectedUnit,
    RaisedMark,
    StruckText,
    NoTime,
    UnconfirmedZone,
    FarLimit,
    FormulaFailed,
    // A value gives cause for doubt.
    UnknownFlag,
    MissingCode,
    BracketedResult,
    Rejected,
    SecondValue,
    UnflaggedZero,
    // A record.
    EmptyKey,
    StrayQuote,
    UnclosedQuote,
    ShiftedRow,
    SpansRows,
    OddWidth,
    HiddenRow,
    BeyondHeader,
    SentAgain,
    // A whole table.
    KeyUnmapped,
    KeyPartUnmapped,
    RequiredUnmapped,
    CompanionMissing,
    MixedUnits,
    FilterIdle,
    StaleDecision,
    DoubtfulLines,
    LikelyShape,
    UnknownHeaderWords,
    UnstatedBasis,
    TotalDisagrees,
    SentTwice,
    EmptyColumn,
    UnitInNote,
    NegativeLimits,
    UnusedUnits,
    UnusedFlags,
    UnsignedAmounts,
    UnusedBasis,
    UnusedScale,
    UnusedTimes,
    LoneDate,
    DroppedTimes,
    DroppedZeros,
    MissingPages,
    SwappedDates,
    GroupedPoints,
    ShiftedDifference,
    HiddenColumn,
    CellComment,
    UnreadFormatting,
    UnitDropped,
    MovedColumn,
    DoubtfulShape,
    DoubtfulRecord,
    RepeatedRun,
    ReusedKeys,
    HiddenSheet,
    UnreadNote,
    PicturePage,
    OcrText,
    StrayNumbers,
    UndecodedText,
    /// From here on there is one for each kind of rule on values. See problemOf(const RuleKind&).
    FirstOfRules,
};

/// How findings of one problem are named and explained.
struct Wording {
    Severity severity;
    const char* rule;
    const char* cause;
    const char* summary;
    // In both, %1 is the value, %2 the column and %3 the detail.
    const char* fault;
    const char* remedy;
};

/// Unless a rule gives it another.
Severity severityOf(Problem problem);
/// The name in the `rule` column of findings, which several problems may share.
QString ruleOf(Problem problem);
/// The name in the `cause` column of findings. Waivers are stored by it.
QString causeOf(Problem problem);
std::optional<Problem> problemWithCause(const QString& cause);

/// What is wrong. `value` is the text at fault, `column` the canonical column, and `detail` depends on the problem.
QString faultOf(Problem problem, const QString& value, const QString& column, const QString& detail);
/// The fault, and what a steward can do about it.
QString messageOf(Problem problem, const QString& value, const QString& column, const QString& detail);
/// A few words that follow a count: "above the max".
QString summaryOf(Problem problem);

/// Whether it says that the work is unfinished, and not that something is wrong.
inline bool isUnfinished(Problem problem)
{
    return problem == Problem::KeyUnmapped || problem == Problem::RequiredUnmapped;
}

} // namespace cupel
