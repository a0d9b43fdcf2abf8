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
    const auto& known = knownCurrencies();
    for (size_t at = 0; at < amount.size(); ++at) {
        if (isDigit(amount[at]) || (at > 0 && isLetter(amount[at - 1])))
            continue;
        const std::string_view rest = amount.substr(at);
        for (auto entry = known.lower_bound({rest.front()});
             entry != known.end() && entry->first.front() == rest.front(); ++entry) {
            const size_t size = entry->first.size();
            if (size > longest.size() && rest.starts_with(entry->first) &&
                (size == rest.size() || !(isLetter(rest[size]) || rest[size] == '/')))
                longest = rest.substr(0, size);
        }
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
