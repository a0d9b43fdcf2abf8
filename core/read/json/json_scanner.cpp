#include "core/read/json/json_scanner.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <QRegularExpression>

namespace cupel {
namespace {

bool matches(const QRegularExpression& pattern, std::string_view text)
{
    constexpr size_t enough = 4096;
    return pattern.match(toQString(text.substr(0, enough))).hasMatch();
}

/// An opening that no column name has: a bracket alone on its line, a key and its colon, or a row of a table.
bool opensLikeJson(std::string_view text)
{
    static const QRegularExpression opening(R"(^(?:[\[{][\[{ \t]*[\r\n]|\[\s*\{\s*["'])"
                                            R"(|[\[\s]*\{\s*(?:"[^"\r\n]*"|'[^'\r\n]*')\s*:|\[\s*\{\s*\w+\s*:)"
                                            R"(|\{[^\r\n]*"\s*:\s*["\[{\d])"
                                            R"(|\[\s*\[\s*(?:"[^"\r\n]*"|'[^'\r\n]*'|-?[\d.]+)\s*,))");
    return matches(opening, text);
}

/// Only JSON's own tokens, of which the last may be cut short.
bool hasOnlyJsonTokens(std::string_view text)
{
    static const QRegularExpression tokens(
        R"(^(?:[\[\]{},:\s]|"(?:[^"\\]|\\.)*+"|-?\d[\d.eE+-]*+|true|false|null|NaN)*+)"
        R"((?:".*|-|t[ru]*|f[als]*|n[ul]*|Na?)?$)");
    return matches(tokens, text);
}

} // namespace

JsonScanner::Outcome JsonScanner::scan(std::string_view text)
{
    for (; m_position < text.size(); ++m_position) {
        const char c = text[m_position];
        if (m_isInString) {
            if (static_cast<unsigned char>(c) < ' ')
                return Outcome::ControlInString;
            m_isInString = c != '"';
            m_position += c == '\\' ? 1 : 0;
        } else if (c == '"') {
            m_isInString = true;
        } else if (c == ',') {
            m_lastComma = m_position;
        } else if (c == '[' || c == '{') {
            m_closers += c == '[' ? ']' : '}';
            if (m_closers.size() > limits::depth)
                return Outcome::TooDeep;
        } else if (c == ']' || c == '}') {
            if (!m_closers.ends_with(c))
                return Outcome::WrongBracket;
            m_closers.pop_back();
            if (m_closers.empty()) {
                ++m_position;
                return Outcome::Complete;
            }
        }
    }
    return Outcome::NeedsMore;
}

std::string JsonScanner::closedAtLastComma(std::string_view text)
{
    JsonScanner whole;
    whole.scan(text);
    std::string closed(text.substr(0, std::max<size_t>(whole.m_lastComma, 1)));
    JsonScanner start;
    start.scan(closed);
    return closed.append(start.m_closers.rbegin(), start.m_closers.rend());
}

bool startsWithRemark(std::string_view text)
{
    return text.starts_with("//") || text.starts_with('#') || text.starts_with("```");
}

bool looksLikeJson(std::string_view text)
{
    text = trimmed(text);
    while (startsWithRemark(text))
        text = trimmed(text.substr(std::min(text.size(), text.find_first_of("\r\n"))));
    if (const size_t end = text.starts_with("/*") ? text.find("*/") : std::string_view::npos;
        end != std::string_view::npos)
        text = trimmed(text.substr(end + 2));
    if (!text.starts_with('[') && !text.starts_with('{'))
        return false;
    const size_t lineEnd = text.find_first_of("\r\n");
    JsonScanner scanner;
    if (scanner.scan(text) != JsonScanner::Outcome::Complete || scanner.position() > lineEnd)
        return opensLikeJson(text) || hasOnlyJsonTokens(text.substr(0, lineEnd));

    static const QRegularExpression nextValue(R"(^(?:[\s\x1a`]*$|\s*[\[{]|,[ \t]*[\r\n]\s*[\[{]))");
    static const QRegularExpression nextCell(R"(^[,;\t|] *[^\s\[\]{}"])");
    const std::string_view rest = text.substr(scanner.position());
    if (opensLikeJson(text))
        return !matches(nextCell, rest);
    return matches(nextValue, rest) && !rest.starts_with('\t') && hasOnlyJsonTokens(text.substr(0, scanner.position()));
}

} // namespace cupel
