#include "core/read/shape/header_values.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/cell_kind.h"

namespace cupel {
namespace {

const QRegularExpression& headerToken()
{
    static const QRegularExpression token(R"(\d+|\p{Lu}?\p{Ll}+|\p{L}+|"|')");
    return token;
}

/// `Mar`, `March 2025`, `3rd March`.
HeaderValue kindWithMonth(const QString& text)
{
    static const QRegularExpression spelling(
        R"(^(?:\p{L}{3,9},? )??(?:(\d{1,4})(?:st|nd|rd|th|\.)?[ _./-]*)?(\p{L}{3,10})\.?(?:[ _./'-]*(\d{1,4})(?:st|nd|rd|th)?)?(?:[ ,/'-]+(\d{2,4}))?$)");
    static const QRegularExpression weekday = WordList("weekdays").pattern("^%1");
    const QRegularExpressionMatch match = spelling.match(text);
    const bool hasLead =
        std::max(match.capturedStart(1), qsizetype{0}) > 0 || (!match.hasCaptured(1) && match.capturedStart(2) > 0);
    const int numbers =
        (match.hasCaptured(1) ? 1 : 0) + (match.hasCaptured(3) ? 1 : 0) + (match.hasCaptured(4) ? 1 : 0);
    if (!match.hasMatch() || monthNamed(match.captured(2).toStdString()) == 0 ||
        (hasLead && (numbers == 0 || !text.contains(weekday))))
        return HeaderValue::None;
    return numbers > 1 ? HeaderValue::Date : HeaderValue::Month;
}

bool mayBeOfValue(const QString& token)
{
    static const QRegularExpression weekday = WordList("weekdays").pattern("^%1");
    return token.front().isDigit() ||
           (token.size() > 2 && (monthNamed(token.toStdString()) > 0 || token.contains(weekday)));
}

} // namespace

HeaderValue kindOfHeader(const QString& written)
{
    using enum HeaderValue;
    static const std::array<std::pair<HeaderValue, QRegularExpression>, 6> patterns{
        {{Date, WordList("dates in headers").pattern("^%1$")},
         {Month, WordList("months in headers").pattern("^%1$")},
         {Year, WordList("years in headers").pattern("^%1$")},
         {Depth, WordList("depths in headers").pattern("^%1$")},
         {Period, WordList("periods in headers").pattern("^%1$")},
         {Number, WordList("numbers in headers").pattern("^%1$")}}};
    constexpr qsizetype longest = 40;
    const QString text = written.trimmed();
    if (text.isEmpty() || text.size() > longest)
        return None;
    // Most headers are none of these, which one search shows.
    static const QRegularExpression any = [] {
        QStringList all;
        for (const auto& entry : patterns)
            all << entry.second.pattern();
        return QRegularExpression(all.join('|'), QRegularExpression::CaseInsensitiveOption);
    }();
    if (text.contains(any))
        for (const auto& [kind, pattern] : patterns)
            if (text.contains(pattern))
                return kind;
    constexpr int leastLetters = 3;
    const auto isOfWord = [](QChar c) { return c.isLetter() || c.isSurrogate(); };
    return std::ranges::count_if(text, isOfWord) < leastLetters ? None : kindWithMonth(text);
}

std::pair<qsizetype, qsizetype> valueInHeader(const QString& text)
{
    constexpr size_t mostTokens = 7;
    constexpr size_t mostLooked = 24;
    std::vector<QRegularExpressionMatch> tokens;
    for (const QRegularExpressionMatch& token : headerToken().globalMatch(text))
        if (tokens.size() < mostLooked)
            tokens.push_back(token);
    std::pair<qsizetype, qsizetype> best;
    for (size_t first = 0; first < tokens.size(); ++first) {
        bool isTelling = false;
        for (size_t last = first; last < std::min(tokens.size(), first + mostTokens); ++last) {
            isTelling = isTelling || mayBeOfValue(tokens[last].captured());
            const qsizetype start = tokens[first].capturedStart();
            const qsizetype length = tokens[last].capturedEnd() - start;
            if (isTelling && length > best.second && kindOfHeader(text.mid(start, length)) < HeaderValue::Number)
                best = {start, length};
        }
    }
    return best;
}

QString generalisedHeader(const QString& text)
{
    static const QRegularExpression digits(R"(\d+(?:[.,]\d+)?)");
    const auto [start, length] = valueInHeader(text);
    return (length > 0 ? QString(text).replace(start, length, "*") : QString(text)).replace(digits, "#").trimmed();
}

} // namespace cupel
