#include "core/advise/spellings/matching.h"

#include "core/advise/spellings/resemblance.h"
#include "core/base/text.h"
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace cupel {
namespace {

using Closeness = Resemblance::Kind;

/// The order of the words counts in London - Paris.
bool hasDirection(const QString& value)
{
    static const QRegularExpression link(R"(\p{L}(?: [-–] | ?[/>→] ?| (?:to|vs?\.?) )\p{L})",
                                         QRegularExpression::CaseInsensitiveOption);
    return value.contains(link);
}

QString reasonFor(const Resemblance& found)
{
    switch (found.kind) {
    case Closeness::Same:
        return tr("The same, but for letter case, punctuation, a usual abbreviation or the legal form.");
    case Closeness::OtherOrder:
        return tr("The same words in another order.");
    case Closeness::OtherLegalForm:
        return tr("The same name with another legal form.");
    case Closeness::Typo:
        return tr("It seems to be misspelled.");
    case Closeness::Shortened:
        return tr("One seems to be short for the other.");
    case Closeness::Part:
        return tr("It is a part of that name.");
    default:
        return tr("It has that name's words, but a word is left over.");
    }
}

/// The known phrases, and a quick way to the few that one more may be like.
class PhraseIndex {
public:
    struct Hit {
        /// As it was given to add().
        size_t owner = 0;
        Resemblance resemblance;
    };

    Lexicon lexicon;

    void countWords(const Phrase& phrase)
    {
        m_uses.resize(lexicon.size());
        for (const uint32_t word : phrase.words)
            ++m_uses[word];
        ++m_total;
    }

    void add(Phrase phrase, size_t owner)
    {
        forEachKey(phrase, [&](uint64_t key, double) {
            if (std::vector<uint32_t>& list = m_postings[key]; list.empty() || list.back() != m_phrases.size())
                list.push_back(static_cast<uint32_t>(m_phrases.size()));
        });
        m_phrases.emplace_back(std::move(phrase), owner);
    }

    /// The best first, and each owner once.
    std::vector<Hit> find(const Phrase& phrase)
    {
        std::vector<Hit> hits;
        for (const uint32_t candidate : candidatesFor(phrase))
            if (const Resemblance found = resemblanceOf(phrase, m_phrases[candidate].first, lexicon, m_uses, m_total);
                found.kind != Closeness::None)
                hits.push_back({m_phrases[candidate].second, found});
        std::ranges::stable_sort(hits, std::greater(), [](const Hit& hit) { return hit.resemblance.score; });
        std::set<size_t> seen;
        std::erase_if(hits, [&](const Hit& hit) { return !seen.insert(hit.owner).second; });
        return hits;
    }

private:
    /// The whole; its initials; and each word, its start and what is left of it without any one letter.
    void forEachKey(const Phrase& phrase, const auto& visit) const
    {
        constexpr size_t startLength = 3;
        constexpr size_t longestWord = 20;
        visit(hashText(phrase.joined), 20);
        visit(hashText(phrase.written), 20);
        std::string initials;
        uint64_t bag = 0;
        for (const uint32_t id : phrase.words) {
            const std::string_view word = lexicon.textOf(id);
            bag += hashText(word);
            visit(hashText(word), 2);
            if (lexicon.kindOf(id) != Lexicon::Kind::Filler)
                initials += word.front();
            if (lexicon.kindOf(id) != Lexicon::Kind::Word || word.size() < startLength)
                continue;
            visit(hashText(word.substr(0, startLength)) + 1, 0.5);
            for (size_t gap = 0; word.size() > 4 && word.size() < longestWord && gap < word.size(); ++gap)
                visit(hashText(std::string(word).erase(gap, 1)), 2.0 / static_cast<double>(word.size()));
        }
        visit(bag + 2, 20);
        visit(hashText(initials), 1);
    }

    std::vector<uint32_t> candidatesFor(const Phrase& phrase)
    {
        // A key that more phrases have says too little to be worth the walk.
        constexpr size_t commonest = 250;
        constexpr size_t mostCompared = 12;
        m_votes.resize(m_phrases.size());
        std::vector<uint32_t> touched;
        forEachKey(phrase, [&](uint64_t key, double weight) {
            const auto list = m_postings.find(key);
            if (list == m_postings.end() || list->second.size() > commonest)
                return;
            const double vote = weight / (2 + std::log2(static_cast<double>(list->second.size())));
            for (const uint32_t candidate : list->second) {
                if (m_votes[candidate] == 0)
                    touched.push_back(candidate);
                m_votes[candidate] += vote;
            }
        });
        std::vector<uint32_t> best(std::min(touched.size(), mostCompared));
        std::ranges::partial_sort_copy(touched, best, [&](uint32_t a, uint32_t b) {
            return m_votes[a] != m_votes[b] ? m_votes[a] > m_votes[b] : a < b;
        });
        for (const uint32_t candidate : touched)
            m_votes[candidate] = 0;
        return best;
    }

    std::vector<std::pair<Phrase, size_t>> m_phrases;
    std::unordered_map<uint64_t, std::vector<uint32_t>> m_postings;
    std::vector<uint32_t> m_uses;
    size_t m_total = 0;
    std::vector<double> m_votes;
};

/// Of two that are as common, the one with small and capital letters and the fewer stray marks is the better name.
bool isBetterName(const Spelling& a, const Spelling& b)
{
    const auto rankOf = [](const Spelling& one) {
        return std::tuple(one.count, one.value != one.value.toUpper() && one.value != one.value.toLower(),
                          one.value == one.value.simplified(),
                          std::ranges::count_if(one.value, [](QChar c) { return c.isLetter(); }));
    };
    return rankOf(a) != rankOf(b) ? rankOf(a) > rankOf(b) : a.value < b.value;
}

/// With no list to say what there is, two names are taken for one thing only if little tells them apart.
bool isWorthProposing(const Resemblance& found)
{
    return found.kind <= Closeness::Shortened ? found.score > 0.75
                                              : !found.lacksDistinction && !found.isTwoSided && found.score >= 0.84;
}

void propose(Spelling& spelling, const QString& name, const Resemblance& found, bool isConfident)
{
    spelling.proposed = name;
    spelling.isConfident = isConfident && !(found.kind == Closeness::OtherOrder && hasDirection(spelling.value));
    spelling.reason = reasonFor(found);
}

} // namespace

Status groupSpellings(std::vector<Spelling>& spellings, const Job& job)
{
    PhraseIndex index;
    std::vector<Phrase> phrases;
    std::unordered_map<std::string, int64_t> totals;
    for (const Spelling& spelling : spellings) {
        const Phrase& phrase = phrases.emplace_back(phraseOf(spelling.value, index.lexicon));
        if (!totals.contains(phrase.joined))
            index.countWords(phrase);
        totals[phrase.joined] += spelling.count;
    }
    QStringList names;
    QHash<QString, size_t> settled;
    std::vector<size_t> order;
    for (size_t i = 0; i < spellings.size(); ++i) {
        if (!spellings[i].isSettled) {
            order.push_back(i);
        } else if (const QString& name = spellings[i].proposed; !name.isEmpty()) {
            if (!settled.contains(name)) {
                settled[name] = names.size();
                index.add(phraseOf(name, index.lexicon), names.size());
                names << name;
            }
            index.add(phrases[i], settled[name]);
        }
    }
    std::vector<int64_t> totalOf;
    for (const Phrase& phrase : phrases)
        totalOf.push_back(totals[phrase.joined]);
    std::ranges::sort(order, [&](size_t a, size_t b) {
        return totalOf[a] != totalOf[b] ? totalOf[a] > totalOf[b] : isBetterName(spellings[a], spellings[b]);
    });
    for (const size_t i : order) {
        CUPEL_TRY(job.failIfCancelled());
        std::vector<PhraseIndex::Hit> hits = index.find(phrases[i]);
        std::erase_if(hits, [](const PhraseIndex::Hit& hit) { return !isWorthProposing(hit.resemblance); });
        const auto isSure = [](const PhraseIndex::Hit& hit) { return hit.resemblance.kind <= Closeness::OtherOrder; };
        if (!hits.empty()) {
            propose(spellings[i], names[static_cast<qsizetype>(hits.front().owner)], hits.front().resemblance,
                    isSure(hits.front()) && std::ranges::count_if(hits, isSure) == 1);
            continue;
        }
        spellings[i].proposed = spellings[i].value;
        index.add(phrases[i], names.size());
        names << spellings[i].value;
    }
    return {};
}

Status matchSpellings(std::vector<Spelling>& spellings, const std::vector<ListEntry>& list, const Job& job)
{
    PhraseIndex index;
    QSet<QString> keys;
    for (size_t entry = 0; entry < list.size(); ++entry) {
        keys << list[entry].key;
        QStringList names = QStringList{list[entry].key} + list[entry].aliases;
        index.countWords(phraseOf(names.join(' '), index.lexicon));
        for (const QString& alias : list[entry].aliases)
            names << list[entry].key + ' ' + alias;
        for (const QString& name : names)
            index.add(phraseOf(name, index.lexicon), entry);
    }
    for (Spelling& spelling : spellings) {
        CUPEL_TRY(job.failIfCancelled());
        if (spelling.isSettled)
            continue;
        if (keys.contains(spelling.value)) {
            spelling = {spelling.value, spelling.count, spelling.value, true, tr("It is in the list.")};
            continue;
        }
        std::vector<PhraseIndex::Hit> hits = index.find(phraseOf(spelling.value, index.lexicon));
        std::erase_if(hits, [](const PhraseIndex::Hit& hit) {
            const Resemblance& found = hit.resemblance;
            return found.score < (found.isTwoSided ? 0.55 : found.kind == Closeness::Part ? 0.3 : 0.4);
        });
        spelling.reason = tr("Nothing in the list is like it.");
        if (hits.empty())
            continue;
        const Resemblance& best = hits.front().resemblance;
        const Resemblance next = hits.size() > 1 ? hits[1].resemblance : Resemblance();
        const bool isSure = best.kind <= Closeness::OtherOrder ? next.kind > best.kind
                                                               : best.isPlainSlip && next.kind > Closeness::Shortened;
        propose(spelling, list[hits.front().owner].key, best, isSure);
        if (!isSure && next.score > best.score - 0.05)
            spelling.reason += ' ' + tr("%1 fits as well.").arg(inQuotes(list[hits[1].owner].key));
    }
    return {};
}

} // namespace cupel
