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
    return "NA|N/A|null|-|.|–|—";
}

MissingWords::MissingWords(const QString& words)
{
    for (const QString& word : itemsOf(words.isEmpty() ? usual() : words)) {
        m_words.push_back(spelling(word.toStdString()));
        m_anyStartsWithDigit |= word.front().isDigit();
    }
}

bool MissingWords::contains(std::string_view text) const
{
    if (text.empty() || (isDigit(text.front()) && !m_anyStartsWithDigit))
        return false;
    return std::ranges::find(m_words, spelling(text)) != m_words.end();
}

} // namespace cupel
