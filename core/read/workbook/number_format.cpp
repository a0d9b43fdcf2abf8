#include "core/read/workbook/number_format.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {
namespace {

using Kind = NumberFormat::Kind;

/// One of a code's parts between semicolons.
struct Section {
    /// What is neither quoted, escaped nor in brackets, in lower case.
    std::string symbols;
    /// As NumberFormat::pattern.
    std::string pattern;
    bool isElapsed = false;

    bool hasAny(std::string_view wanted) const { return symbols.find_first_of(wanted) != std::string::npos; }
};

/// Takes the text before `closer`, and drops `closer`.
std::string_view takeUntil(std::string_view& code, char closer)
{
    const std::string_view text = code.substr(0, code.find(closer));
    code.remove_prefix(std::min(text.size() + 1, code.size()));
    return text;
}

std::string_view takeCharacter(std::string_view& code)
{
    size_t size = std::min<size_t>(1, code.size());
    while (size < code.size() && (code[size] & 0xc0) == 0x80)
        ++size;
    const std::string_view character = code.substr(0, size);
    code.remove_prefix(size);
    return character;
}

/// `[h]` or `[mm]`, as against a colour, a condition or a locale.
bool isElapsedUnit(std::string_view bracketed)
{
    return !bracketed.empty() && std::string_view("hms").find(lowerAscii(bracketed[0])) != std::string_view::npos &&
           bracketed.find_first_not_of(bracketed[0]) == std::string_view::npos;
}

bool consumeWord(std::string_view& code, std::string_view word)
{
    if (!equalsIgnoringCase(code.substr(0, word.size()), word))
        return false;
    code.remove_prefix(word.size());
    return true;
}

Section takeSection(std::string_view& code)
{
    Section section;
    while (!code.empty() && !consume(code, ";")) {
        if (consumeWord(code, "General") || consumeWord(code, "Standard")) {
            section.symbols += '#';
        } else if (consumeWord(code, "AM/PM") || consumeWord(code, "A/P")) {
            section.symbols += 'h';
        } else if (consume(code, "\"")) {
            section.pattern += takeUntil(code, '"');
        } else if (consume(code, "\\")) {
            section.pattern += takeCharacter(code);
        } else if (consume(code, "_") || consume(code, "*")) {
            takeCharacter(code);
        } else if (consume(code, "[")) {
            section.isElapsed |= isElapsedUnit(takeUntil(code, ']'));
        } else {
            section.symbols += lowerAscii(code.front());
            section.pattern += code.front() == '0' ? NumberFormat::digit : code.front();
            code.remove_prefix(1);
        }
    }
    return section;
}

/// The zeros of `ss.000` do not count: they are part of a time.
bool showsDigits(const Section& section)
{
    const size_t zero = section.symbols.find('0');
    const std::string_view before = std::string_view(section.symbols).substr(0, zero);
    const bool isTimeOrDate = before.ends_with("s.") || before.ends_with("s,") || before.find("yy") != before.npos;
    return section.hasAny("#?") || (zero != std::string::npos && !isTimeOrDate);
}

NumberFormat digitsFormat(Section section)
{
    if (section.hasAny("%"))
        return {Kind::Percent};
    if (!section.hasAny("#?.,e") && std::ranges::count(section.symbols, '0') > 1)
        return {Kind::Padded, std::move(section.pattern)};
    return {};
}

Kind momentKind(const Section& section)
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

} // namespace

NumberFormat parseNumberFormat(std::string_view code)
{
    // The first section that shows the number at all decides.
    while (!code.empty()) {
        Section section = takeSection(code);
        if (section.isElapsed)
            return {Kind::Elapsed};
        if (showsDigits(section))
            return digitsFormat(std::move(section));
        if (section.hasAny("ymdhs"))
            return {momentKind(section)};
    }
    return {};
}

void CellStyles::addStyle(int formatId)
{
    m_styles.push_back(&m_formats.try_emplace(formatId, NumberFormat{builtInKind(formatId)}).first->second);
}

const NumberFormat& CellStyles::formatOf(size_t style) const
{
    static const NumberFormat general;
    return style < m_styles.size() ? *m_styles[style] : general;
}

} // namespace cupel
