#include "core/read/workbook/number_format.h"

#include "core/base/text.h"
#include "core/read/workbook/format_words.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cupel {
namespace {

using Kind = NumberFormat::Kind;

/// The zeros of `ss.000` do not count: they are part of a time.
bool showsDigits(const CodeSection& section)
{
    const size_t zero = section.symbols.find('0');
    const std::string_view before = std::string_view(section.symbols).substr(0, zero);
    const bool isTimeOrDate = before.ends_with("s.") || before.ends_with("s,") || before.find("yy") != before.npos;
    return section.hasAny("#?") || (zero != std::string::npos && !isTimeOrDate);
}

Kind momentKind(const CodeSection& section)
{
    // `m` is minutes beside hours or seconds, and otherwise months.
    if (!section.hasAny("hs"))
        return Kind::Date;
    return section.hasAny("yd") || section.symbols.find("mmm") != std::string::npos ? Kind::DateTime : Kind::Time;
}

/// The formats that a workbook may use without defining them (ECMA-376 part 1, 18.8.30).
/// Those from 27 to 36 and from 50 are East Asian and Thai.
Kind builtInKind(int id)
{
    const auto isIn = [id](int first, int last) { return id >= first && id <= last; };
    if (isIn(9, 10) || isIn(67, 68))
        return Kind::Percent;
    if (isIn(14, 17) || isIn(27, 31) || isIn(34, 36) || isIn(50, 58) || isIn(71, 74) || id == 81)
        return Kind::Date;
    if (isIn(18, 21) || isIn(32, 33) || id == 45 || id == 47 || isIn(75, 76) || id == 78 || id == 80)
        return Kind::Time;
    if (id == 22 || id == 77)
        return Kind::DateTime;
    return id == 46 || id == 79 ? Kind::Elapsed : Kind::Number;
}

/// Nothing for a section that shows only words, or nothing at all.
std::optional<Kind> kindShownBy(const CodeSection& section)
{
    if (section.isElapsed)
        return Kind::Elapsed;
    if (!showsDigits(section))
        return section.hasAny("ymdhs") ? std::optional(momentKind(section)) : std::nullopt;
    if (section.hasAny("%"))
        return Kind::Percent;
    const bool isPadded =
        !section.hasAny("#?.,e") && section.fractionBars != 1 && std::ranges::count(section.symbols, '0') > 1;
    return isPadded ? Kind::Padded : Kind::Number;
}

int zerosAfterPoint(const CodeSection& section)
{
    const size_t point = section.symbols.find(".0");
    if (point == std::string::npos || section.isScaled || section.symbols.find("0e") != std::string::npos)
        return 0;
    const std::string_view decimals = std::string_view(section.symbols).substr(point + 1);
    return static_cast<int>(std::min(decimals.find_first_not_of('0'), decimals.size()));
}

/// Not three, which a point may be grouping.
int digitsAfterLiteralPoint(const CodeSection& section)
{
    const std::string_view text = section.text;
    const size_t point = text.find('.', text.find(CodeSection::numberMark));
    if (point == text.npos || point > text.rfind(CodeSection::numberMark) || section.isScaled || section.hasAny(".%"))
        return 0;
    const std::string_view rest = text.substr(point + 1, text.rfind(CodeSection::numberMark) - point);
    return rest.find_first_not_of(CodeSection::numberMark) == rest.npos && rest.size() != 3
               ? static_cast<int>(rest.size())
               : 0;
}

/// Three for each comma that ends the number.
int digitsScaledAway(const CodeSection& section)
{
    const size_t last = section.symbols.rfind(',');
    return 3 * static_cast<int>(last - section.symbols.find_last_not_of(',', last));
}

/// Whether a section without digits is text to be shown, as against a name or symbols that Cupel does not know.
bool showsOnlyWords(const CodeSection& code, const NumberFormat& format)
{
    return code.text.find(CodeSection::textMark) == std::string::npos &&
           (format.sections.size() > 1 || (code.hasQuotes && std::ranges::none_of(code.symbols, isLetter)));
}

/// Removes the section for text, which is the last.
void takeTextSection(std::vector<CodeSection>& codes, NumberFormat& format)
{
    const CodeSection& last = codes.back();
    const size_t mark = last.text.find(CodeSection::textMark);
    if (mark == std::string::npos ? codes.size() != 4 || codes[2].condition : kindShownBy(last) && codes.size() == 1)
        return;
    if (mark != std::string::npos) {
        const std::string before = last.text.substr(0, mark);
        const std::string after = last.text.substr(last.text.rfind(CodeSection::textMark) + 1);
        format.beforeText = isBlank(before) ? std::string() : before;
        format.afterText = isBlank(after) ? std::string() : after;
    }
    codes.pop_back();
}

/// Without conditions, two sections are for the numbers from zero and below it; three for above, below and zero.
void addImpliedConditions(std::vector<CodeSection>& codes)
{
    if (codes.size() > 1 && !codes[0].condition)
        codes[0].condition = NumberFormat::Condition{.takesEqual = codes.size() == 2, .takesMore = true};
    if (codes.size() > 2 && !codes[1].condition)
        codes[1].condition = NumberFormat::Condition{.takesLess = true};
}

/// Found by trying zero, each bound, and their neighbours.
SectionRole roleOf(const NumberFormat::Section& section, const NumberFormat& format)
{
    bool takesNegative = false;
    for (const NumberFormat::Section& other : format.sections) {
        for (const double bound : {0.0, other.condition ? other.condition->bound : 0}) {
            for (const double value : {bound, std::nextafter(bound, HUGE_VAL), std::nextafter(bound, -HUGE_VAL)}) {
                if (format.sectionFor(value) != &section)
                    continue;
                if (value > 0)
                    return SectionRole::Any;
                takesNegative |= value < 0;
            }
        }
    }
    return takesNegative ? SectionRole::Negative : SectionRole::Zero;
}

/// `[<0.5]<0.5` without quotes: its zeros were not meant as the places of digits.
bool spellsItsOwnLimit(const CodeSection& code)
{
    return code.condition && trimmed(code.text).find_first_of("<>") == 0 && std::ranges::any_of(code.text, isDigit) &&
           !code.hasAny("#?") && std::ranges::none_of(code.text, isLetter);
}

/// `usual` has the words of the format's ordinary numbers.
void describeSection(NumberFormat::Section& section, const CodeSection& code, SectionRole role,
                     const FormatWords& usual, const NumberFormat& format)
{
    const std::optional<Kind> kind = kindShownBy(code);
    section.kind = kind.value_or(format.kind);
    // Among sections for numbers, ND without quotes is no date.
    const bool isTime =
        kind && (code.isElapsed || !showsDigits(code)) && (format.isOfTime() || !code.hasAny("cfilnoqrtu"));
    if (isTime) {
        section.before = comparisonBefore(code);
        section.after = kind == Kind::DateTime && endsInUtc(code) ? "Z" : "";
        return;
    }
    const FormatWords words = wordsOf(code, role);
    const bool showsNumber = code.hasNumber() && !spellsItsOwnLimit(code) &&
                             (role != SectionRole::Zero || code.hasAny("0") || words.isEmpty());
    if (showsNumber) {
        section.before = words.before;
        section.currency = words.currency;
        section.after = words.after;
        section.dropsSign = role == SectionRole::Negative && words.standForMinus(usual, code.hasColour);
        section.isScaled = code.isScaled && !showsLargerUnit(code);
        section.impliedDecimals = showsLargerUnit(code) ? digitsScaledAway(code) : digitsAfterLiteralPoint(code);
        section.leastDecimals = section.hasWords() ? zerosAfterPoint(code) : 0;
        if (section.kind == Kind::Padded && !words.currency.empty())
            section.kind = Kind::Number;
        section.pattern = section.kind == Kind::Padded ? code.pattern : std::string();
    } else if (words.isEmpty() || !showsOnlyWords(code, format)) {
        // A value that is hidden, or shown as a dash, is kept.
        section.kind = format.kind == Kind::Padded ? Kind::Number : format.kind;
        section.currency = usual.currency;
    } else {
        section.showsNumber = false;
        section.before = trimmed(code.pattern);
        std::ranges::replace(section.before, NumberFormat::digit, '0');
        if (code.hasNumber() && code.hasAny("#?"))
            section.before = trimmed(words.before + words.after);
    }
}

} // namespace

const NumberFormat::Section* NumberFormat::sectionFor(double value) const
{
    for (const Section& section : sections)
        if (!section.condition || section.condition->holdsFor(value))
            return &section;
    return nullptr;
}

NumberFormat parseNumberFormat(std::string_view code)
{
    NumberFormat format;
    std::vector<CodeSection> codes = splitFormatCode(code);
    takeTextSection(codes, format);
    addImpliedConditions(codes);
    for (const CodeSection& section : codes)
        format.sections.push_back({.condition = section.condition});
    const auto shown = std::ranges::find_if(codes, [](const CodeSection& c) { return kindShownBy(c).has_value(); });
    if (shown != codes.end())
        format.kind = *kindShownBy(*shown);

    std::vector<SectionRole> roles;
    FormatWords usual;
    for (size_t i = 0; i < codes.size(); ++i) {
        roles.push_back(roleOf(format.sections[i], format));
        if (roles[i] == SectionRole::Any && codes[i].hasNumber() && !format.isOfTime())
            usual = wordsOf(codes[i], roles[i]);
    }
    for (size_t i = 0; i < codes.size(); ++i)
        describeSection(format.sections[i], codes[i], roles[i], usual, format);

    const auto saysMore = [&](const NumberFormat::Section& section) {
        return section.kind != format.kind || section.kind == Kind::Padded || section.hasWords() || section.dropsSign ||
               section.impliedDecimals > 0 || section.isScaled;
    };
    const bool takesAll = codes.empty() || !codes.back().condition || format.kind != Kind::Percent;
    if (takesAll && std::ranges::none_of(format.sections, saysMore))
        format.sections.clear();
    return format;
}

std::string_view codeOfNamedFormat(std::string_view name)
{
    static const std::map<std::string_view, std::string_view> named{{"General Number", ""},
                                                                    {"Standard", ""},
                                                                    {"Fixed", ""},
                                                                    {"Scientific", ""},
                                                                    {"Currency", ""},
                                                                    {"Percent", "0.00%"},
                                                                    {"Euro Currency", "[$€]0.00"},
                                                                    {"Yes/No", R"("Yes";"Yes";"No")"},
                                                                    {"True/False", R"("True";"True";"False")"},
                                                                    {"On/Off", R"("On";"On";"Off")"},
                                                                    {"General Date", "d/m/yy h:mm"},
                                                                    {"Short Date", "d/m/yy"},
                                                                    {"Medium Date", "d/m/yy"},
                                                                    {"Long Date", "d/m/yy"},
                                                                    {"Short Time", "h:mm"},
                                                                    {"Medium Time", "h:mm"},
                                                                    {"Long Time", "h:mm"}};
    const auto found = named.find(name);
    return found == named.end() ? name : found->second;
}

NumberFormat builtInFormat(int id)
{
    return {builtInKind(id)};
}

} // namespace cupel
