#include "core/silver/problem.h"

#include "core/base/text.h"

#include <array>

namespace cupel {
namespace {

struct Wording {
    Problem problem;
    Severity severity;
    const char* rule;
    const char* summary;
    /// %1 is the value, %2 the column and %3 the detail.
    const char* message;
};

using enum Problem;
constexpr Severity fatal = Severity::Fatal;
constexpr Severity warning = Severity::Warning;

constexpr std::array<Wording, 31> wordings{{
    {None, Severity::Valid, "", "", ""},
    {NotANumber, fatal, "type", "not a number",
     "%1 is not a number. Ask the vendor for a corrected file, or change the type of %2."},
    {UnclearNumber, fatal, "decimal_mark", "with an unclear decimal mark",
     "%1 could have a decimal mark or a thousands mark, and the file does not settle which. Set the vendor's decimal "
     "mark."},
    {OtherDecimalMark, fatal, "decimal_mark", "with another decimal mark",
     "%1 has another decimal mark than its column or its vendor. Ask for a corrected file, or check the vendor's "
     "decimal mark."},
    {NotAnInteger, fatal, "type", "not a whole number",
     "%1 is not a whole number. Ask for a corrected file, or make %2 numeric."},
    {NotABoolean, fatal, "type", "neither true nor false",
     "%1 is neither true nor false. Ask for a corrected file, or change the type of %2."},
    {NotADate, fatal, "type", "not a date",
     "%1 is not a date that Cupel can read. Ask for dates as 2025-03-04, or change the type of %2."},
    {ImpossibleDate, fatal, "type", "not in the calendar",
     "%1 is not a day or a time that exists. Ask the vendor for a corrected file."},
    {UnclearDate, fatal, "date_order", "with an unclear date order",
     "%1 could have its day or its month first, and the file does not settle which. Set the vendor's date order."},
    {OtherDateOrder, fatal, "date_order", "with another date order",
     "%1 has another date order than its column or its vendor. Ask for a corrected file, or check the vendor's date "
     "order."},
    {UnclearYear, fatal, "type", "with an unclear century",
     "%1 could be in the last century or in this one. Ask for years with four digits."},
    {SerialDate, fatal, "type", "a serial number, not a date",
     "%1 looks like a spreadsheet's serial number, not a date. Ask for the file with its dates formatted as dates."},
    {NotADuration, fatal, "type", "not a duration",
     "%1 is not a duration. Ask for it as PT1H30M, 1:30:00 or a number of seconds."},
    {OtherUnit, fatal, "unit", "in another unit",
     "%1 is in %3. Cupel does not convert units: map it to a column in that unit."},
    {Percentage, fatal, "unit", "a percentage",
     "%1 is a percentage, and %2 is not in percent. Give the column that unit, or map this elsewhere."},
    {BelowMin, fatal, "min", "below the min",
     "%1 is below %3, the min of %2. Check it with the vendor, or widen the range."},
    {AboveMax, fatal, "max", "above the max",
     "%1 is above %3, the max of %2. Check it with the vendor, or widen the range."},
    {Missing, fatal, "required", "empty but required",
     "%2 is required, and this record has no value for it. Ask the vendor for one."},
    {UnknownFlag, warning, "flag", "flagged", "%1 has the flag %3. It is taken as it stands."},
    {SecondValue, warning, "second_value", "in disagreement with another attribute",
     "%1 differs from %3, which is also mapped to %2 and counts because it comes first. Check both mappings."},
    {EmptyKey, fatal, "key", "without a key",
     "The key (%2) is empty, so the record belongs to no row of gold. Ask the vendor for it."},
    {StrayQuote, warning, "quote", "with a stray quote",
     "%1 has a stray quotation mark, which is kept as text. Check the cell."},
    {UnclosedQuote, warning, "quote", "with an unclosed quote",
     "%1 opens a quotation that never closes, so the mark is kept as text. Check the cell."},
    {ShiftedRow, fatal, "quote", "with broken quoting",
     "Broken quoting at %1 gave this row another number of cells, so they may be in the wrong columns. Ask for a "
     "corrected file."},
    {SpansRows, warning, "quote", "that may hold several rows",
     "%1 runs over lines that each look like a row, so its quotation mark may be a stray one. Check the cell."},
    {OddWidth, warning, "cell_count", "with an unusual number of cells",
     "This row has more or fewer cells than those around it, so its values may be in the wrong columns. Check the "
     "row."},
    {BeyondHeader, warning, "extra_cell", "beyond the header",
     "%1 lies beyond the header. If a delimiter in a value pushed it there, other cells are in the wrong columns too; "
     "if not, map or ignore %3."},
    {KeyUnmapped, fatal, "key", "waiting for the key", "%3 for the key: map an attribute to %2."},
    {KeyPartUnmapped, warning, "key", "without part of the key",
     "%2 is part of the key and this table does not have it, so that part is empty. Map an attribute to it."},
    {RequiredUnmapped, fatal, "required", "waiting for a required column",
     "%3 for a required column: map an attribute to %2."},
    {DoubtfulLines, warning, "layout", "outside the records",
     "What is in %3 looks like a record, but the layout leaves it out. Change the layout, or mark the file as seen."},
}};

static_assert(std::ranges::all_of(wordings,
                                  [](const Wording& w) { return &w == &wordings[static_cast<size_t>(w.problem)]; }));

const Wording& wordingOf(Problem problem)
{
    return wordings[static_cast<size_t>(problem)];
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

QString messageOf(Problem problem, const QString& value, const QString& column, const QString& detail)
{
    // QString::arg would number the places anew where a message leaves one out.
    const std::array arguments{inQuotes(value), column, detail};
    QStringList parts = tr(wordingOf(problem).message).split('%');
    for (qsizetype i = 1; i < parts.size(); ++i)
        parts[i].replace(0, 1, arguments.at(parts[i].front().digitValue() - 1));
    return parts.join(QString());
}

QString summaryOf(Problem problem)
{
    return tr(wordingOf(problem).summary);
}

} // namespace cupel
