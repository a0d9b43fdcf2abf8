#include "core/read/html/css.h"

#include "core/read/workbook/value_speller.h"

#include <QRegularExpression>
#include <algorithm>

namespace cupel {
namespace {

/// Excel escapes a character with a backslash, or writes it as a backslash and exactly four hexadecimal digits.
std::string formatCodeIn(std::string_view value)
{
    constexpr size_t digits = 4;
    if (value.size() > 1 && (value.front() == '"' || value.front() == '\'') && value.back() == value.front())
        value = value.substr(1, value.size() - 2);
    std::string code;
    while (!value.empty()) {
        uint16_t unit = 0;
        if (consume(value, "\\") && value.size() >= digits &&
            std::from_chars(value.data(), value.data() + digits, unit, 16).ptr == value.data() + digits) {
            code += QString(QChar(unit)).toStdString();
            value.remove_prefix(digits);
        } else if (!value.empty()) {
            code += value.front();
            value.remove_prefix(1);
        }
    }
    return code;
}

const NumberFormat* cssFormat(std::string_view value, CssFormats& formats)
{
    auto found = formats.find(value);
    if (found == formats.end())
        found = formats.emplace(value, parseNumberFormat(codeOfNamedFormat(formatCodeIn(value)))).first;
    return &found->second;
}

Lettering::Height cssHeight(std::string_view value)
{
    // Writers also give the shift as a share of the line. A length only aligns a picture or a badge.
    const bool isShare = value.ends_with('%') && value.find_first_of("123456789") != std::string_view::npos;
    if (value == "sub" || (isShare && value.starts_with('-')))
        return Lettering::Height::Lowered;
    return value == "super" || isShare ? Lettering::Height::Raised : Lettering::Height::Normal;
}

/// Empty unless it is a short text that could bear on a value, as against an icon, an arrow or a colon.
std::string cssContent(std::string_view value)
{
    static const QRegularExpression quoted(R"(^(["'])([^"']{1,24})\1$)");
    static const QRegularExpression escape(R"(\\([0-9A-Fa-f]{1,6}) ?)");
    static const QRegularExpression telling(R"([<>≤≥%(\-−\p{Sc}\p{L}]|^\)$)");
    QString text = quoted.match(toQString(value)).captured(2);
    for (QRegularExpressionMatch match; (match = escape.match(text)).hasMatch();) {
        const char32_t character = match.captured(1).toUInt(nullptr, 16);
        text.replace(match.capturedStart(), match.capturedLength(), QString::fromUcs4(&character, 1));
    }
    return text.contains(telling) ? text.toStdString() : std::string();
}

void declareCss(const std::string& name, std::string_view written, CssFormats& formats, CssStyle& style)
{
    const std::string value = inLowerAscii(written);
    using enum CssStyle::Display;
    if (name == "display")
        style.display = value == "none" ? None : value.starts_with("inline") || value == "contents" ? Inline : Block;
    else if (name == "visibility")
        style.isInvisible = value == "hidden" || value == "collapse";
    else if (name == "text-decoration" || name == "text-decoration-line")
        style.isStruck = value.find("line-through") != std::string::npos;
    else if (name == "vertical-align")
        style.height = cssHeight(value);
    else if (name == "white-space")
        style.keepsSpaces = value.starts_with("pre");
    else if (name == "mso-number-format" || name == "vnd.ms-excel.numberformat")
        style.format = cssFormat(written, formats);
    else if (name == "content")
        style.content = cssContent(written);
    else if (name == "mso-ignore")
        style.ignoresSpan = value.find("colspan") != std::string::npos;
    else if (name == "mso-xlrowspan")
        style.rowCount = std::max(parseCount(value).value_or(1), 1);
}

} // namespace

void CssStyle::overrideWith(const CssStyle& later)
{
    const auto take = [](auto& mine, const auto& theirs) { mine = theirs ? theirs : mine; };
    take(display, later.display);
    take(isInvisible, later.isInvisible);
    take(isStruck, later.isStruck);
    take(height, later.height);
    take(keepsSpaces, later.keepsSpaces);
    take(format, later.format);
    take(content, later.content);
    take(before, later.before);
    take(after, later.after);
    take(ignoresSpan, later.ignoresSpan);
    rowCount = std::max(rowCount, later.rowCount);
}

CssDeclarations parseDeclarations(std::string_view text, CssFormats& formats)
{
    CssDeclarations declared;
    while (!text.empty()) {
        std::string_view value = takeCssUntil(text, ";");
        const std::string name = inLowerAscii(trimmed(takeCssUntil(value, ":")));
        const size_t mark = value.rfind('!');
        const bool isImportant = mark != value.npos && equalsIgnoringCase(trimmed(value.substr(mark + 1)), "important");
        declareCss(name, trimmed(isImportant ? value.substr(0, mark) : value), formats,
                   isImportant ? declared.important : declared.normal);
    }
    return declared;
}

std::string_view takeCssUntil(std::string_view& css, std::string_view stops, char* stop)
{
    size_t end = 0;
    int depth = 0;
    for (char quote = 0; end < css.size(); ++end) {
        const char c = css[end];
        if (c == '\\')
            ++end;
        else if (quote != 0)
            quote = c == quote || c == '\n' ? '\0' : quote;
        else if (depth == 0 && stops.find(c) != std::string_view::npos)
            break;
        else if (c == '"' || c == '\'')
            quote = c;
        else
            depth = std::max(depth + (c == '{' || c == '(') - (c == '}' || c == ')'), 0);
    }
    if (stop != nullptr)
        *stop = end < css.size() ? css[end] : '\0';
    const std::string_view taken = css.substr(0, end);
    css.remove_prefix(std::min(end + 1, css.size()));
    return taken;
}

std::string withoutCssComments(std::string_view css)
{
    std::string kept;
    while (!css.empty()) {
        if (consume(css, "/*")) {
            css.remove_prefix(std::min(css.find("*/"), css.size()));
            consume(css, "*/");
        } else if (!consume(css, "<!--") && !consume(css, "-->")) {
            kept += css.front();
            css.remove_prefix(1);
        }
    }
    return kept;
}

std::string inLowerAscii(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerAscii);
    return lower;
}

} // namespace cupel
