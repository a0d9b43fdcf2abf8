#include "core/silver/values/currencies.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

namespace cupel {

namespace {

/// By sign or code.
const std::map<std::string, QStringList>& knownCurrencies()
{
    static const auto known = [] {
        std::map<std::string, QStringList> codes;
        const WordList list("currencies");
        for (const QString& line : list.entries())
            for (const QString& spelling : line.split(' '))
                codes[spelling.toStdString()] << line.section(' ', 0, 0);
        return codes;
    }();
    return known;
}

} // namespace

std::string_view currencyIn(std::string_view amount)
{
    if (std::ranges::none_of(amount, [](char c) { return c == '$' || isLetter(c) || (c & 0x80) != 0; }))
        return {};
    std::string_view longest;
    for (const auto& [spelling, codes] : knownCurrencies()) {
        const size_t at = amount.find(spelling);
        const size_t end = at + spelling.size();
        if (at == std::string_view::npos || spelling.size() <= longest.size() || (at > 0 && isLetter(amount[at - 1])) ||
            (end < amount.size() && (isLetter(amount[end]) || amount[end] == '/')))
            continue;
        longest = amount.substr(at, spelling.size());
    }
    return longest;
}

QStringList currenciesNamed(const QString& written)
{
    const auto found = knownCurrencies().find(written.toUpper().toStdString());
    const auto exact = knownCurrencies().find(written.toStdString());
    return exact != knownCurrencies().end()   ? exact->second
           : found != knownCurrencies().end() ? found->second
                                              : QStringList();
}

} // namespace cupel
