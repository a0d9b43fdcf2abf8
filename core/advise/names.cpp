#include "core/advise/names.h"

#include "core/base/word_list.h"
#include "core/catalog/vocabulary.h"

#include <QRegularExpression>
#include <QSet>

#include <cmath>

namespace cupel {
namespace {

constexpr size_t mostReadings = 12;
constexpr qsizetype mostWords = 24;

QString singular(const QString& word, const Vocabulary& vocabulary)
{
    if (word.size() < 4 || !word.endsWith('s') || word.endsWith("ss") || word.endsWith("us") || word.endsWith("is") ||
        vocabulary.isWord(word))
        return word;
    return word.endsWith("ies") && word.size() > 5 ? word.chopped(3) + 'y' : word.chopped(1);
}

/// Chunks of letters and digits, without accents. `±`, `%` and `#` become words.
QStringList chunksOf(const QString& name)
{
    static const QRegularExpression marks(R"(\p{M}|['’])");
    static const QRegularExpression other(R"([^\p{L}\p{N}]+)");
    static const QRegularExpression numberSign(R"((?<=\w|\s)#)");
    QString text = name.left(200).normalized(QString::NormalizationForm_KD).remove(marks);
    return text.replace(u'±', "+/-")
        .replace("+/-", " uncertainty ")
        .replace('%', " percent ")
        .replace(numberSign, " number ")
        .split(other, Qt::SkipEmptyParts);
}

/// "KH3A" gives K and H3A, and "PERCA" PER and CA: a symbol joined to a method or the like. "NO31" gives NO3 and 1.
QStringList aroundSymbol(const QString& chunk, const Vocabulary& vocabulary)
{
    using enum WordKind;
    const auto kindOf = [&](const QString& spelling) {
        return vocabulary.kindOf(vocabulary.meaningsOf(spelling).value(0, {spelling}).front());
    };
    static const WordList affixes("affixes");
    const auto isAffix = [&](const QString& part) {
        return part.size() > 2 && (kindOf(part) == Method || kindOf(part) == Part || affixes.contains(part));
    };
    const QString word = chunk.toLower();
    if (word.size() > 3 && word.back().isDigit() && word[word.size() - 2].isDigit() &&
        kindOf(word.chopped(1)) == Substance)
        return {word.chopped(1), word.last(1)};
    for (qsizetype size = 1; size <= 2 && size + 2 < word.size(); ++size) {
        if (kindOf(word.first(size)) == Substance && isAffix(word.mid(size)) && word.mid(size) != "per")
            return {word.first(size), word.mid(size)};
        if (kindOf(word.last(size)) == Substance && isAffix(word.chopped(size)))
            return {word.chopped(size), word.last(size)};
    }
    return {};
}

QStringList piecesOf(const QString& chunk)
{
    static const QRegularExpression joint(
        R"((?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L}))");
    return chunk.split(joint, Qt::SkipEmptyParts);
}

} // namespace

Names::Names(const std::vector<QStringList>& groups, Vocabulary vocabulary)
    : m_vocabulary(std::move(vocabulary)), m_groups(groups.size())
{
    QHash<QString, int> counts;
    for (const QStringList& group : groups) {
        QSet<QString> words;
        for (const QString& name : group) {
            QStringList own = wordsOf(name);
            for (const QString& word : own) {
                words << word;
                for (const QStringList& meaning : m_vocabulary.meaningsOf(word))
                    words.unite({meaning.begin(), meaning.end()});
            }
            own.removeIf([this](const QString& word) { return m_vocabulary.kindOf(word) == WordKind::Filler; });
            QString initials;
            for (const QString& word : own)
                initials += word.front();
            if (own.size() > 1 && !m_initials[initials].contains(own))
                m_initials[initials] << own;
        }
        for (const QString& word : words)
            ++counts[word];
    }
    m_groupCounts = counts;
}

bool Names::isKnown(const QString& word) const
{
    return m_groupCounts.contains(word) || m_vocabulary.isWord(word) || !m_vocabulary.meaningsOf(word).isEmpty();
}

QStringList Names::wordsOf(const QString& name) const
{
    QStringList words;
    for (const QString& chunk : chunksOf(name)) {
        if (const QStringList parts = isKnown(singular(chunk.toLower(), m_vocabulary)) || m_groupCounts.isEmpty()
                                          ? QStringList()
                                          : aroundSymbol(chunk, m_vocabulary);
            !parts.isEmpty()) {
            words += parts;
            continue;
        }
        // The longest run of pieces that is a word stays whole: NO3 in NO3N, pH in soilpH.
        const QStringList pieces = piecesOf(chunk);
        for (qsizetype first = 0, count = 0; first < pieces.size(); first += count) {
            for (count = std::min<qsizetype>(6, pieces.size() - first);
                 count > 1 && !isKnown(pieces.mid(first, count).join(QString()).toLower());)
                --count;
            const QString word = pieces.mid(first, count).join(QString()).toLower();
            words << (!m_vocabulary.meaningsOf(word).isEmpty() ? QStringList{word} : segmented(word));
        }
    }
    for (qsizetype i = 0; i + 1 < words.size(); ++i)
        if (std::min(words[i].size(), words[i + 1].size()) > 2 && m_groupCounts.contains(words[i] + words[i + 1]) &&
            !(m_groupCounts.contains(words[i]) && m_groupCounts.contains(words[i + 1])))
            words[i] += words.takeAt(i + 1);
    return words.mid(0, mostWords);
}

/// "orderdate" gives "order" and "date", if both are known.
QStringList Names::segmented(const QString& word) const
{
    if (isKnown(singular(word, m_vocabulary)) || word.size() < 4 || word.size() > 40)
        return {singular(word, m_vocabulary)};
    // Symbols of one or two letters would cut any word to pieces.
    static const WordList shortWords("short words");
    const auto isPart = [&](const QString& part) {
        return isKnown(singular(part, m_vocabulary)) && (part.size() > 2 || shortWords.contains(part));
    };
    std::vector<QStringList> best(word.size() + 1);
    for (qsizetype end = 2; end <= word.size(); ++end)
        for (qsizetype start = 0; start < end; ++start)
            if ((start == 0 || !best[start].isEmpty()) &&
                (best[end].isEmpty() || best[start].size() + 1 < best[end].size()) &&
                isPart(word.mid(start, end - start)))
                best[end] = QStringList(best[start]) << singular(word.mid(start, end - start), m_vocabulary);
    return best.back().isEmpty() ? QStringList{singular(word, m_vocabulary)} : best.back();
}

int Names::idOf(const QString& word)
{
    if (const auto known = m_ids.constFind(word); known != m_ids.constEnd())
        return *known;
    using enum WordKind;
    const WordKind kind = m_vocabulary.kindOf(word);
    const int groups = m_groupCounts.value(word);
    const double rarity = groups == 0 ? 1
                                      : 0.45 + 0.55 * std::log(1.0 + static_cast<double>(m_groups) / groups) /
                                                   std::log(1.0 + static_cast<double>(m_groups));
    const bool isSlight =
        kind == Method || kind == Part || word.front().isDigit() || (word.size() <= 2 && kind == Word && groups == 0);
    const double weight = kind == Filler ? 0.04 : kind == Substance ? 1.2 : isSlight ? 0.3 : groups == 0 ? 0.6 : 0.9;
    m_entries.push_back({word, static_cast<int>(kind), m_vocabulary.isWord(word), weight * rarity});
    return m_ids[word] = static_cast<int>(m_entries.size()) - 1;
}

Names::Name Names::read(const QString& name)
{
    const QStringList words = wordsOf(name);
    Name readings(1);
    for (qsizetype first = 0, count = 0; first < words.size(); first += count) {
        for (count = std::min<qsizetype>(3, words.size() - first);
             count > 1 && m_vocabulary.meaningsOf(words.mid(first, count).join(' ')).isEmpty();)
            --count;
        const QString written = words.mid(first, count).join(' ');
        QList<QStringList> meanings = m_vocabulary.meaningsOf(written);
        // A short word may be meant as it stands: "as", "in", the "B" of "sample B".
        if (meanings.isEmpty() ||
            (count == 1 && written.size() <= 2 && (words.size() > 1 && m_vocabulary.isWord(written))))
            meanings << QStringList{written};
        const qsizetype trusted = meanings.size();
        if (!m_groupCounts.contains(written) && !m_vocabulary.isWord(written))
            meanings += m_initials.value(written).mid(0, 4);

        Name longer;
        for (qsizetype meaning = 0; meaning < meanings.size(); ++meaning) {
            for (Reading reading : readings) {
                for (const QString& word : meanings[meaning])
                    if (const int id = idOf(word); std::ranges::count(reading.words, id, &Word::id) == 0)
                        reading.words.push_back({id, written});
                reading.trust *= meaning < trusted ? 1 : 0.72;
                longer.push_back(std::move(reading));
            }
        }
        longer.resize(std::min(longer.size(), mostReadings));
        readings = std::move(longer);
    }
    return readings;
}

double Names::shareIn(const Name& name, const Name& text) const
{
    double best = 0;
    for (const Reading& reading : name) {
        double all = 0;
        double found = 0;
        for (const Word& word : reading.words) {
            all += m_entries[word.id].weight;
            found += std::ranges::count(text.front().words, word.id, &Word::id) > 0 ? m_entries[word.id].weight : 0;
        }
        best = std::max(best, reading.trust * found / std::max(all, 0.5));
    }
    return best;
}

} // namespace cupel
