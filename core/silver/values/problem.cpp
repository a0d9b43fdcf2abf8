#include "core/silver/values/problem.h"

#include "core/base/text.h"
#include "core/silver/rules/rule_kind.h"

#include <array>

namespace cupel {
namespace {

struct Worded {
    Problem problem;
    Wording wording;
};

using enum Problem;
constexpr Severity fatal = Severity::Fatal;
constexpr Severity warning = Severity::Warning;

constexpr auto wordings = std::to_array<Worded>({
    {None, {Severity::Valid, "", "", "", "", ""}},
    {NoPart,
     {fatal, "transform", "no_part", "with too few parts", "%1 has no %3.", "Correct it, or change the split."}},
    {NoMatch,
     {fatal, "transform", "no_match", "with nothing to extract", "%1 has nothing that matches %3.",
      "Correct it, or change the pattern."}},
    {NoReferenceRow,
     {fatal, "transform", "no_reference_row", "not in the reference table",
      "%1 is not a key of the reference table %3.", "Correct it, or add it there."}},
    {NotANumber,
     {fatal, "type", "not_a_number", "not a number", "%1 is not a number.%3",
      "Correct it, map it to a value, or change the type of %2."}},
    {UnclearNumber,
     {fatal, "decimal_mark", "unclear_decimal_mark", "with an unclear decimal mark",
      "%1 could have a decimal mark or a thousands mark, and the file does not settle which.",
      "Set the vendor's decimal mark."}},
    {OtherDecimalMark,
     {fatal, "decimal_mark", "other_decimal_mark", "with another decimal mark",
      "%1 has another decimal mark than its column or its vendor.", "Correct it, or check the vendor's decimal mark."}},
    {NotAnInteger,
     {fatal, "type", "not_an_integer", "not a whole number", "%1 is not a whole number%3.",
      "Correct it, or make %2 numeric."}},
    {NotABoolean,
     {fatal, "type", "not_a_boolean", "neither true nor false", "%1 is neither true nor false.",
      "Correct it, map it to a value, or change the type of %2."}},
    {NotADate,
     {fatal, "type", "not_a_date", "not a date", "%1 is not a date in any usual spelling.",
      "Correct it, or give the mapping a date format."}},
    {OtherDateFormat,
     {fatal, "type", "other_date_format", "in another date format", "%1 is not a date as %3.",
      "Correct it, or change the mapping's date format."}},
    {ImpossibleDate,
     {fatal, "type", "impossible_date", "not in the calendar", "%1 is not a day or a time that exists.",
      "Correct it, or ask the vendor."}},
    {UnclearDate,
     {fatal, "date_order", "unclear_date_order", "with an unclear date order",
      "%1 could have its day or its month first, and the file does not settle which.", "Set the vendor's date order."}},
    {OtherDateOrder,
     {fatal, "date_order", "other_date_order", "with another date order",
      "%1 has another date order than its column or its vendor.", "Correct it, or check the vendor's date order."}},
    {UnclearYear,
     {fatal, "type", "unclear_century", "with an unclear century", "%1 could be in the last century or in this one.",
      "Correct it to a year with four digits."}},
    {UnclearTime,
     {fatal, "type", "clock_change", "at a change of the clocks",
      "%1 was skipped or came twice when the clocks changed in %3.", "Correct it to a time with its offset from UTC."}},
    {SerialDate,
     {fatal, "type", "serial_date", "a serial number, not a date",
      "%1 looks like a spreadsheet's serial number, not a date.",
      "If it is one, set the mapping's date format to excel."}},
    {NotADuration,
     {fatal, "type", "not_a_duration", "not a duration", "%1 is not a duration.",
      "Correct it to PT1H30M, 1:30:00 or a number of seconds."}},
    {UnreadableLimit,
     {fatal, "type", "unreadable_limit", "with a limit that cannot be read",
      "%1 is flagged as not detected, and its limit %3 is not a clear number in a unit that converts.",
      "Correct the limit, or set the vendor's decimal mark."}},
    {ContradictedFlag,
     {fatal, "flag", "flag_contradicted", "at odds with its flag", "%1 says the opposite of its flag %3.",
      "Correct one of the two."}},
    {OtherUnit,
     {fatal, "unit", "unit_does_not_convert", "in a unit that does not convert", "%1 is in %3.",
      "Give %2 a factor for that unit. If it is only a spelling that Cupel does not know, add it to the unit "
      "spellings."}},
    {ContradictedUnit,
     {fatal, "unit", "unit_contradicted", "in another unit than the mapping states", "%1 is in %3.",
      "Clear or change the mapping's unit, or have it overrule the file."}},
    {BlankUnit,
     {fatal, "unit", "unit_missing", "without a unit", "%1 has no unit, though its table has a column of units.",
      "Correct the unit's cell, or give the mapping a unit."}},
    {UnexpectedUnit,
     {fatal, "unit", "unit_unexpected", "with a unit, in a column that has none", "%1 is in %3.",
      "Give %2 a unit to convert to."}},
    {RaisedMark,
     {fatal, "type", "raised_mark", "with a raised mark",
      "%1 has a raised mark, which may be a footnote or an exponent.", "Correct it to the number that is meant."}},
    {StruckText,
     {fatal, "type", "struck_text", "struck out", "%1 is struck out, wholly or in part.",
      "Correct it to what is left, or delete the record."}},
    {NoTime,
     {fatal, "type", "no_time", "without a time", "%1 has no time beside it, and an empty time is not midnight.",
      "Correct the time, or make %2 a date."}},
    {UnconfirmedZone,
     {fatal, "type", "unconfirmed_zone", "in a time zone that is not confirmed",
      "%1 has an abbreviated time zone, and such abbreviations differ from country to country.",
      "Give the vendor a time zone from its part of the world."}},
    {FarLimit,
     {fatal, "limit", "far_limit", "far from the limit beside it",
      "%1 is a non-detect, but its limit %3 is of another size, and so probably in another unit.",
      "Say in the mapping which attribute has the limit's unit."}},
    {FormulaFailed,
     {fatal, "formula", "formula_failed", "with a formula that fails", "%2 cannot be computed: %3.",
      "Change its formula or its type, or correct the values that it uses."}},

    {UnknownFlag,
     {fatal, "flag", "unknown_flag", "with an unknown flag", "%1 has the flag %3, which has no meaning yet.",
      "Say what it means in the vendor's flags."}},
    {MissingCode,
     {warning, "type", "missing_code", "with a code such as -9999",
      "%1 often stands for a missing value, but %2 has it as a value.",
      "Add it to the vendor's words for a missing value. If it is a real one, waive this."}},
    {BracketedResult,
     {warning, "type", "bracketed_result", "with a result in brackets",
      "%1 is read as below zero, as in accounts. A laboratory may mean an estimate or a limit by it.",
      "Take the brackets off with the mapping's find and replace_with. If it is below zero, waive this."}},
    {Rejected,
     {warning, "flag", "rejected", "rejected by the vendor", "%1 is rejected by its flag %3, so it is left empty.",
      "Ask the vendor for a new result."}},
    {SecondValue,
     {warning, "second_value", "second_value", "in disagreement with another attribute",
      "%1 differs from %3, which is also mapped to %2 and counts because it comes first.", "Check both mappings."}},
    {UnflaggedZero,
     {fatal, "flag", "unflagged_zero", "marked as not detected in a column that is not used",
      "%1 would count as measured, but %3 marks it as not detected.",
      "Make that attribute the flag, in the mapping or the long layout."}},
    {EmptyKey,
     {fatal, "key", "empty_key", "without a key", "The key (%2) is empty, so the record joins no other.",
      "Ask the vendor for it."}},
    {StrayQuote,
     {warning, "quote", "stray_quote", "with a stray quote", "%1 has a stray quotation mark, which is kept as text.",
      "Check the cell."}},
    {UnclosedQuote,
     {warning, "quote", "unclosed_quote", "with an unclosed quote",
      "%1 opens a quotation that never closes, so the mark is kept as text.", "Check the cell."}},
    {ShiftedRow,
     {fatal, "quote", "shifted_row", "with broken quoting",
      "Broken quoting at %1 gave this row another number of cells, so they may be in the wrong columns.",
      "Ask for a corrected file."}},
    {SpansRows,
     {warning, "quote", "spans_rows", "that may hold several rows",
      "%1 runs over lines that each look like a row, so its quotation mark may be a stray one.", "Check the cell."}},
    {OddWidth,
     {warning, "cell_count", "cell_count", "with an unusual number of cells",
      "This row has more or fewer cells than its header or the rows around it, so its values may be in the wrong "
      "columns.",
      "Check the row."}},
    {HiddenRow,
     {warning, "hidden_row", "hidden_row", "in a hidden row",
      "This row is hidden in the workbook, so its sender may not have meant it to count.",
      "Leave it out, or waive this to keep it."}},
    {BeyondHeader,
     {warning, "extra_cell", "extra_cell", "beyond the header", "%1 lies beyond the header.",
      "If a delimiter in a value pushed it there, other cells are in the wrong columns too; if not, map or ignore "
      "%3."}},
    {SentAgain,
     {fatal, "decision", "sent_again", "sent again after a correction or a deletion", "%1 came before, and was %3.",
      "Do the same here, or waive this if it is right after all."}},
    {KeyUnmapped, {fatal, "key", "key_unmapped", "waiting for the key", "%3 for the key:", "map an attribute to %2."}},
    {KeyPartUnmapped,
     {warning, "key", "key_part_unmapped", "without part of the key",
      "%2 is part of the key and this table does not have it, so that part is empty.", "Map an attribute to it."}},
    {RequiredUnmapped,
     {fatal, "required", "required_column", "without a required column", "This table lacks %2, which is required.",
      "Map an attribute to it, or give the vendor a default."}},
    {CompanionMissing,
     {fatal, "mapping", "attribute_missing", "without an attribute that a mapping needs",
      "The mapping to %2 needs the attribute %3, which this table lacks.", "Give this table a mapping of its own."}},
    {MixedUnits,
     {fatal, "unit", "mixed_units", "in another unit than other tables", "%2 has no unit, and is in %3.",
      "Give it a unit to convert to."}},
    {FilterIdle,
     {warning, "filter", "filter_idle", "without the attribute of a filter",
      "A filter of this vendor looks at %3, which this table lacks, so it leaves nothing out.",
      "Check for QC samples, or add a filter."}},
    {StaleDecision,
     {fatal, "decision", "stale_decision", "with a decision that no longer fits",
      "%3 no longer fits, because the cell or its record has changed, so it is not applied.",
      "Remove it, and make it again where it belongs."}},
    {DoubtfulLines,
     {warning, "layout", "layout", "outside the records",
      "What is in %3 looks like a record, but the layout leaves it out.",
      "Change the layout, or mark the file as seen."}},
    {LikelyShape,
     {warning, "layout", "shape", "with a shape to choose",
      "A row of this table is very likely not one whole record. It seems to have this shape: %3.",
      "Choose a shape, or keep the table as it is."}},
    {UnknownHeaderWords,
     {warning, "header", "header_words", "with words in the header that are not understood",
      "Cupel does not know what %3 means for %2, and reads the values as they stand.",
      "If it is a method or a remark, add it to the vocabulary. If it is a unit, give the mapping that unit."}},
    {UnstatedBasis,
     {warning, "unit", "unstated_basis", "on a basis that the column does not state",
      "The values are %3, and the unit of %2 does not say so.",
      "If that is what the column holds, add it to the column's unit."}},
    {TotalDisagrees,
     {warning, "total", "total_disagrees", "with a total that does not agree", "%3.",
      "Ask the vendor whether a record is missing or wrong."}},
    {SentTwice,
     {fatal, "sent_twice", "sent_twice", "repeating or revising an earlier file", "%3.",
      "Withdraw the file or leave out the sheet that should not count, or say which file replaces which. If they only "
      "overlap, delete the shared records. If both are right, waive this."}},
    {EmptyColumn,
     {warning, "hole", "empty_column", "without a column that the other files fill",
      "This table leaves %2 empty in most or all of its records, though %3 it.",
      "Check the file's mappings, or ask the vendor."}},
    {UnitInNote,
     {warning, "unit", "unit_in_note", "with a note that names another unit",
      "The note %3 names another unit than that in which %2 is read.",
      "If it holds for these values, give the mapping that unit. If not, waive this."}},
    {NegativeLimits,
     {warning, "flag", "negative_limits", "with a note that makes negative values limits",
      "The note %3 gives negative values a meaning, but those of %2 are read as they stand.",
      "Have the mapping replace ^- with <. If it is about other values, waive this."}},
    {UnusedUnits,
     {fatal, "unit", "unused_units", "with a column of units that is not used",
      "%3, but all of %2 is read in one unit.",
      "Make that attribute the unit in the mapping. If it is about other values, waive this."}},
    {UnusedFlags,
     {warning, "flag", "unused_flags", "with a column of flags that is not used",
      "%3, but the values of %2 are read as they stand.",
      "Make that attribute the flag in the mapping. If it is about other values, waive this."}},
    {UnsignedAmounts,
     {warning, "flag", "unsigned_amounts", "with amounts that lack their signs",
      "%3, but no value of %2 is below zero.",
      "Say which are below zero, with a flag or the factor -1. If none is, waive this."}},
    {UnusedBasis,
     {fatal, "unit", "unused_basis", "with rows on another basis", "%3, and the unit of %2 has only one basis.",
      "Leave those rows out with a filter, or map them to another column. If it is about other values, waive this."}},
    {UnusedScale,
     {warning, "unit", "unused_scale", "with a column of multipliers that is not used",
      "%3, but the values of %2 are read as they stand.",
      "Give the mapping the factor that it stands for or, if it differs by row, multiply in a computed column. If it "
      "is about other values, waive this."}},
    {UnusedTimes,
     {warning, "type", "unused_times", "with a column of times that is not used", "%3, but %2 is read without them.",
      "Join that attribute to them in the mapping, or waive this."}},
    {LoneDate,
     {warning, "type", "lone_date", "with a date that lacks its time",
      "%3 has no time, though others of %2 have one. It is read as midnight.",
      "Correct the cell, or make %2 a date. If it is midnight, waive this."}},
    {DroppedTimes,
     {warning, "type", "dropped_times", "with times that the column drops",
      "This file has times, which %3 had not, and %2 keeps only their dates.", "Make %2 a timestamp, or waive this."}},
    {DroppedZeros,
     {warning, "type", "dropped_zeros", "with leading zeros that the column drops",
      "This file has numbers with a zero in front, which %3 had not, and %2 keeps only their values.",
      "If they are codes, make %2 a string. If not, waive this."}},
    {MissingPages,
     {warning, "total", "missing_pages", "that says there are more records", "%3, so some may be missing.",
      "Add the other pages, or ask the vendor for them. If none is missing, waive this."}},
    {SwappedDates,
     {warning, "date_order", "swapped_dates", "with dates that a spreadsheet may have turned round",
      "In %2, the dates up to the 12th are stored as dates and the later ones as text, so a spreadsheet may have "
      "swapped day and month in the first.",
      "Ask for the file as it was before it was opened, or correct those dates. If they are right, waive this."}},
    {GroupedPoints,
     {warning, "decimal_mark", "grouped_points", "with points that may mark thousands",
      "%3 is read with a decimal point, but every value of %2 has three digits after its point.",
      "Set the vendor's decimal mark."}},
    {ShiftedDifference,
     {warning, "unit", "shifted_difference", "with differences that are converted as temperatures",
      "%3 may be a difference, but %2 converts it as a temperature.",
      "If it is one, give the mapping the offset that cancels that of the conversion. If not, waive this."}},
    {HiddenColumn,
     {warning, "aside", "hidden_column", "with values from a hidden column",
      "%2 is read from %3, which is hidden in the workbook, so its sender may not have meant it to count.",
      "Map another attribute, or waive this to keep it."}},
    {CellComment,
     {warning, "aside", "cell_comment", "with comments on cells", "%3, but the values of %2 are read as they stand.",
      "Correct the cells if it changes them. If not, waive this."}},
    {UnreadFormatting,
     {warning, "aside", "unread_formatting", "with formatting that may carry meaning",
      "%3. The values of %2 are read as they stand.",
      "Look at the original, and correct the cells that it marks. If it changes no value, waive this."}},
    {UnitDropped,
     {fatal, "unit", "unit_dropped", "without the unit that the vendor's other files give",
      "%3, but this file gives no unit for %2.",
      "If it is the same, give the mapping that unit. If the values are in the column's own unit, waive this."}},
    {MovedColumn,
     {fatal, "mapping", "moved_column", "with a repeated name that stands elsewhere",
      "%3, so it may not be what is mapped to %2.",
      "Give this table a mapping of its own. If it is the same column, waive this."}},
    {DoubtfulShape,
     {warning, "layout", "shape_misfit", "with a cell that may not fit the shape", "%3.",
      "Point at it on the Source tab to say what it is. If it is read rightly, waive this."}},
    {DoubtfulRecord,
     {warning, "layout", "doubtful_record", "with a row that may be no record", "%3, and those rows are in gold.",
      "Leave them out with a filter, or delete them. If they are records, waive this."}},
    {RepeatedRun,
     {warning, "sent_twice", "repeated_run", "with a run of records that comes twice", "%3, so they count twice.",
      "Delete them. If both are right, waive this."}},
    {ReusedKeys,
     {warning, "key", "reused_keys", "with the keys of other records",
      "%3, and the later records take the place of the earlier.",
      "If they are other records, add %2 to the key. If they are corrections, waive this."}},
    {HiddenSheet,
     {warning, "aside", "hidden_sheet", "in a hidden sheet",
      "The sheet %3 is hidden in the workbook, so its sender may not have meant it to count.",
      "Leave the table out, or waive this to keep it."}},
    {UnreadNote,
     {warning, "aside", "unread_note", "with a note that may change values", "%3. The values are read as they stand.",
      "Change the mapping or correct the cells if it changes them. If not, waive this."}},
    {PicturePage,
     {warning, "aside", "picture_page", "in a PDF with a page that is only a picture",
      "There is only a picture on %3, and Cupel does not read pictures.",
      "If it has results, ask the vendor for them as text. If not, waive this."}},
    {OcrText,
     {warning, "aside", "ocr_text", "in a PDF whose text was recognised from a scan",
      "The text of %3 was recognised from a scan, so any digit may be wrong.",
      "Compare the values with the page on the Source tab, and then waive this."}},
    {StrayNumbers,
     {warning, "aside", "stray_numbers", "in a PDF with numbers that are in no cell",
      "Some numbers are in no table on %3.",
      "If they are results, draw their table on the Source tab's page. If not, waive this."}},
    {UndecodedText,
     {warning, "aside", "undecoded_text", "in a PDF with text that cannot be decoded",
      "Some letters on %3 cannot be decoded, so cells may lack them.",
      "Compare the values with the page on the Source tab, and correct them or waive this."}},
});
static_assert(wordings.size() == static_cast<size_t>(FirstOfRules));
static_assert(std::ranges::all_of(wordings,
                                  [](const Worded& w) { return &w == &wordings[static_cast<size_t>(w.problem)]; }));

const Wording& wordingOf(Problem problem)
{
    const auto index = static_cast<size_t>(problem);
    return index < wordings.size() ? wordings[index].wording : ruleKinds()[index - wordings.size()]->wording;
}

/// QString::arg would number the places anew where a sentence leaves one out.
QString filled(const char* sentence, const std::array<QString, 3>& arguments)
{
    QStringList parts = tr(sentence).split('%');
    for (qsizetype i = 1; i < parts.size(); ++i)
        parts[i].replace(0, 1, arguments.at(parts[i].front().digitValue() - 1));
    return parts.join(QString());
}

} // namespace

Severity severityOf(Problem problem)
{
    return wordingOf(problem).severity;
}

QString ruleOf(Problem problem)
{
    return wordingOf(problem).rule;
}

QString causeOf(Problem problem)
{
    return wordingOf(problem).cause;
}

std::optional<Problem> problemWithCause(const QString& cause)
{
    for (size_t index = 1; index < wordings.size() + ruleKinds().size(); ++index)
        if (const auto problem = static_cast<Problem>(index); !cause.isEmpty() && cause == causeOf(problem))
            return problem;
    return std::nullopt;
}

QString faultOf(Problem problem, const QString& value, const QString& column, const QString& detail)
{
    return filled(wordingOf(problem).fault, {value.isEmpty() ? tr("An empty cell") : inQuotes(value), column, detail});
}

QString messageOf(Problem problem, const QString& value, const QString& column, const QString& detail)
{
    return faultOf(problem, value, column, detail) + ' ' +
           filled(wordingOf(problem).remedy, {inQuotes(value), column, detail});
}

QString summaryOf(Problem problem)
{
    return tr(wordingOf(problem).summary);
}

} // namespace cupel
