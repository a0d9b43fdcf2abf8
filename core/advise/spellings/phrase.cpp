#include "core/advise/spellings/phrase.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include <numeric>
#include <unordered_map>

namespace cupel {
namespace {

using Synonyms = std::unordered_map<std::string, std::string>;

/// Each line of the list has a word, and then its other spellings.
Synonyms synonymsIn(const char* list)
{
    Synonyms all;
    const WordList lines(list);
    for (const QString& line : lines.entries())
        for (const QString& spelling : line.split(' '))
            all[spelling.toStdString()] = line.section(' ', 0, 0).toStdString();
    return all;
}

/// Before a unit, 010.50 gives 10.5. Otherwise its last zeros stay: section 4.10 is not 4.1.
std::string plainNumber(std::string number, bool hasUnit)
{
    if (hasUnit && std::ranges::count(number, '.') == 1) {
        number.erase(number.find_last_not_of('0') + 1);
        number.erase(number.find_last_not_of('.') + 1);
    }
    while (number.size() > 1 && number[0] == '0' && isDigit(number[1]))
        number.erase(0, 1);
    return number;
}

/// Letters and digits stay, and so do the signs that change a meaning. Any other becomes a space.
std::string lettersOf(const QString& text)
{
    const QString plain = text.normalized(QString::NormalizationForm_KD).toCaseFolded();
    QString kept;
    for (qsizetype i = 0; i < plain.size(); ++i) {
        const QChar c = plain[i];
        const bool isBeforeDigit = i + 1 < plain.size() && plain[i + 1].isDigit();
        const bool isSign = c == '-' && (isBeforeDigit ? i == 0 : i + 1 == plain.size() && i < 5);
        if (c.isLetterOrNumber() || c.isSurrogate() || (c.isMark() && c.unicode() > 0x36f))
            kept += c;
        else if ((c == '.' || c == ',') && isBeforeDigit && i > 0 && plain[i - 1].isDigit())
            kept += '.';
        else if (c == '&' || c == '+' || c == '<' || c == '>' || isSign)
            kept.append(' ').append(c).append(' ');
        else if (!c.isMark() && c != '\'' && c != u'’' && c != '`')
            kept += ' ';
    }
    return kept.replace(u'ß', "ss").toStdString();
}

std::vector<std::string> tokensOf(const QString& text)
{
    std::vector<std::string> tokens;
    char last = ' ';
    for (const char c : lettersOf(text)) {
        const auto isOfNumber = [](char one) { return isDigit(one) || one == '.'; };
        if (c != ' ' && (last == ' ' || isOfNumber(c) != isOfNumber(last)))
            tokens.emplace_back();
        if (c != ' ')
            tokens.back() += c;
        last = c;
    }
    // Initials are one word: B.T. is BT.
    constexpr size_t longestUnit = 2;
    std::vector<std::string> words;
    bool isInitial = false;
    for (std::string& token : tokens) {
        const bool isSingle = token.size() == 1 && isLetter(token[0]);
        if (std::exchange(isInitial, isSingle) && isSingle)
            words.back() += token;
        else
            words.push_back(isDigit(token[0])
                                ? plainNumber(token, &token != &tokens.back() && (&token + 1)->size() <= longestUnit)
                                : std::move(token));
    }
    return words;
}

void appendWord(std::string& joined, std::string_view word)
{
    if (!joined.empty() && isDigit(joined.back()) && isDigit(word.front()))
        joined += '|';
    joined += word;
}

} // namespace

uint32_t Lexicon::idOf(std::string_view word)
{
    static const WordList distinctions("words that tell names apart");
    static const WordList fillers("words that seldom tell names apart");
    const uint32_t id = m_words.intern(word);
    if (id == m_kinds.size())
        m_kinds.push_back(isDigit(word.front())                             ? Kind::Number
                          : fillers.contains(word)                          ? Kind::Filler
                          : word.size() == 1 || distinctions.contains(word) ? Kind::Distinction
                                                                            : Kind::Word);
    return id;
}

Phrase phraseOf(const QString& text, Lexicon& lexicon)
{
    static const Synonyms legalForms = synonymsIn("legal forms");
    static const Synonyms abbreviations = synonymsIn("abbreviations in names");
    std::vector<std::string> words = tokensOf(text);
    Phrase phrase;

    while (words.size() > 1 && (words.back() == "the" || words.back() == "&" || words.back() == "and" ||
                                legalForms.contains(words.back()))) {
        if (const auto form = legalForms.find(words.back()); form != legalForms.end() && phrase.legalForm.empty())
            phrase.legalForm = form->second;
        words.pop_back();
    }
    if (words.size() > 1 && words.front() == "the")
        words.erase(words.begin());
    for (const std::string& word : words) {
        const auto full = abbreviations.find(word);
        phrase.words.push_back(lexicon.idOf(full == abbreviations.end() || words.size() == 1 ? word : full->second));
        appendWord(phrase.joined, lexicon.textOf(phrase.words.back()));
        appendWord(phrase.written, word);
    }
    return phrase;
}

int typosBetween(std::string_view a, std::string_view b, int most)
{
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    const auto apart = static_cast<int>(std::max(a.size(), b.size()) - std::min(a.size(), b.size()));
    if (a.empty() || b.empty() || apart > most || most == 0)
        return a.empty() || b.empty() ? std::min(apart, most + 1) : most + 1;
    int least = std::min({typosBetween(a.substr(1), b.substr(1), most - 1), typosBetween(a.substr(1), b, most - 1),
                          typosBetween(a, b.substr(1), most - 1)});
    if (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0])
        least = std::min(least, typosBetween(a.substr(2), b.substr(2), most - 1));
    return least + 1;
}

} // namespace cupel
