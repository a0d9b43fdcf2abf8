#include "core/silver/values/missing_words.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

namespace cupel {
namespace {

std::string spelling(std::string_view text)
{
    std::string pointed(text);
    if (!text.ends_with(",000"))
        std::ranges::replace(pointed, ',', '.');
    return isPlainDecimal(pointed) ? std::string(withoutTrailingZeros(pointed)) : foldCase(text);
}

} // namespace

QString MissingWords::usual()
{
    return "NA|N/A|NaN|null|-|--|---|.|–|—";
}

MissingWords::MissingWords(const QString& words)
{
    if (words.isEmpty())
        return;
    for (const QString& word : itemsOf(words)) {
        m_words.push_back(spelling(word.toStdString()));
        m_anyStartsWithDigit |= word.front().isDigit();
    }
    // A list with no word in it turns the usual ones off.
    if (m_words.empty())
        m_words.emplace_back();
}

const std::vector<std::string>& MissingWords::words() const
{
    static const MissingWords usualOnes(usual());
    return m_words.empty() ? usualOnes.m_words : m_words;
}

bool MissingWords::isListed(std::string_view text) const
{
    // None of the usual ones is longer.
    if (m_words.empty() && text.size() > 4)
        return false;
    return std::ranges::find(words(), spelling(text)) != words().end();
}

} // namespace cupel
