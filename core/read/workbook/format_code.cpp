#include "core/read/workbook/format_code.h"

#include "core/base/text.h"

#include "core/base/word_list.h"
#include <algorithm>
#include <map>

namespace cupel {
namespace {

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

std::optional<NumberFormat::Condition> conditionIn(std::string_view bracketed)
{
    const std::string_view test = bracketed.substr(0, bracketed.find_first_not_of("<>="));
    bool isNumber = false;
    const double bound = toQString(bracketed.substr(test.size())).replace(',', '.').toDouble(&isNumber);
    if (test.empty() || !isNumber)
        return std::nullopt;
    const auto has = [&](char c) { return test.find(c) != test.npos; };
    return NumberFormat::Condition{bound, has('<'), has('='), has('>')};
}

void addCodeLiteral(CodeSection& section, std::string_view literal)
{
    for (const char c : literal) {
        if (c == CodeSection::numberMark || c == CodeSection::textMark)
            continue;
        section.pattern += c;
        section.text += c;
    }
    section.hasQuotes = true;
}

/// Excel writes every dollar as $, and tells them apart by the locale after it.
std::string_view dollarOf(std::string_view locale)
{
    static const WordList dollars("dollars by locale");
    static const std::map<std::string, std::string> signs = [] {
        std::map<std::string, std::string> all;
        for (const QString& line : dollars.entries())
            for (const QString& one : line.split(' ').mid(1))
                all[one.toUpper().toStdString()] = line.section(' ', 0, 0).toStdString();
        return all;
    }();
    const auto found = signs.find(toQString(locale).toUpper().remove(QRegularExpression("^-?0*")).toStdString());
    return found == signs.end() ? "$" : std::string_view(found->second);
}

void addBracketed(CodeSection& section, std::string_view bracketed)
{
    if (consume(bracketed, "$")) {
        if (std::string_view currency = trimmed(takeUntil(bracketed, '-')); !currency.empty()) {
            currency = currency == "$" ? dollarOf(bracketed) : currency;
            section.currency = currency;
            addCodeLiteral(section, currency);
        }
    } else if (isElapsedUnit(bracketed)) {
        section.isElapsed = true;
    } else if (const auto condition = conditionIn(bracketed)) {
        section.condition = condition;
    } else {
        section.hasColour = true;
    }
}

/// Whether the symbol at the front of `code` is part of the number, as against literal text that needs no quotes.
bool continuesNumber(const CodeSection& section, std::string_view code)
{
    const auto isOneOf = [](char c, std::string_view set) { return set.find(c) != set.npos; };
    const char next = code.size() > 1 ? code[1] : ' ';
    const char last = section.text.empty() ? ' ' : section.text.back();
    const bool isInNumber = last == CodeSection::numberMark;
    switch (lowerAscii(code.front())) {
    case '0':
    case '#':
    case '?':
        return true;
    case '.':
        return isInNumber || (isOneOf(next, "0#?") && !isLetter(last));
    case ',':
        return isInNumber;
    case 'e':
        return isInNumber && isOneOf(next, "+-0");
    case '+':
    case '-':
        return isInNumber && section.symbols.ends_with('e');
    case '/':
        return isInNumber && (isDigit(next) || isOneOf(next, "#?"));
    default:
        return isInNumber && isDigit(code.front()) && section.fractionBars > 0;
    }
}

void addCodeSymbol(CodeSection& section, std::string_view code)
{
    const char symbol = code.front();
    if (continuesNumber(section, code)) {
        section.text += CodeSection::numberMark;
        section.fractionBars += symbol == '/' ? 1 : 0;
        section.isScaled |= symbol == ',' && code.substr(1, 1).find_first_of("0#?,") != 0;
    } else if (symbol != '%') {
        section.text += symbol == '@' ? CodeSection::textMark : symbol;
    }
    section.symbols += lowerAscii(symbol);
    section.pattern += symbol == '0' ? NumberFormat::digit : symbol;
}

/// Leaves the semicolon.
CodeSection takeSection(std::string_view& code)
{
    CodeSection section;
    while (!code.empty() && !code.starts_with(';')) {
        if (consumeWord(code, "General") || consumeWord(code, "Standard") || consumeWord(code, "G/標準") ||
            consumeWord(code, "G/通用格式")) {
            section.symbols += '#';
            section.text += CodeSection::numberMark;
        } else if (consumeWord(code, "AM/PM") || consumeWord(code, "A/P")) {
            section.symbols += 'h';
        } else if (consume(code, "\"")) {
            addCodeLiteral(section, takeUntil(code, '"'));
        } else if (consume(code, "\\")) {
            addCodeLiteral(section, takeCharacter(code));
        } else if (consume(code, "_") || consume(code, "*")) {
            takeCharacter(code);
        } else if (consume(code, "[")) {
            addBracketed(section, takeUntil(code, ']'));
        } else {
            addCodeSymbol(section, code);
            code.remove_prefix(1);
        }
    }
    return section;
}

} // namespace

std::vector<CodeSection> splitFormatCode(std::string_view code)
{
    constexpr size_t mostSections = 16;
    std::vector<CodeSection> sections{takeSection(code)};
    while (consume(code, ";") && sections.size() < mostSections)
        sections.push_back(takeSection(code));
    return sections;
}

} // namespace cupel
