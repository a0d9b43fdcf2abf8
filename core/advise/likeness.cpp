#include "core/advise/names.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/catalog/vocabulary.h"

#include <QMap>
#include <array>
#include <numeric>

// How Names compares what it has read.
namespace cupel {
namespace {

using Kind = WordKind;

// How close two words are, from 0 to 1.
constexpr double oneSlip = 0.9;
constexpr double cutShort = 0.8;
constexpr double sameStemOrTwoSlips = 0.7;
constexpr double bothIdentify = 0.7;
constexpr double lettersDropped = 0.65;
constexpr double sameTwoLetters = 0.4;

// How many letters it takes before such a likeness means anything.
constexpr int lettersForOneSlip = 5;
constexpr int lettersForTwoSlips = 7;
constexpr int lettersOfStem = 5;
constexpr int lettersOfShortForm = 3;
constexpr int mostSlips = 2;

// What is left of a score when a word has no partner in the other name.
constexpr double otherSubstance = 0.25;
constexpr double extraSubstance = 0.8;
constexpr double otherDistinction = 0.6;
constexpr double distinctionOnlyInName = 0.7;
constexpr double distinctionOnlyInKnown = 0.85;
constexpr double otherMethodOrNumber = 0.8;
constexpr double invertedRatio = 0.6;

/// Less weight than this is that of fillers alone.
constexpr double leastMatchedWeight = 0.1;
/// Keeps names of no weight from dividing by zero.
constexpr double leastWeight = 0.01;

/// Letters added, dropped, changed or swapped with their neighbour.
int editDistance(const QString& a, const QString& b)
{
    std::vector<std::vector<int>> cost(a.size() + 1, std::vector<int>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (int i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (int j = 1; j <= b.size(); ++j) {
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

bool hasInOrder(const QString& word, const QString& letters)
{
    qsizetype at = -1;
    return std::ranges::all_of(letters, [&](QChar letter) { return (at = word.indexOf(letter, at + 1)) >= 0; });
}

} // namespace

/// What is left of one name after its words are matched with another's.
struct Names::Tally {
    double all = 0;
    double matched = 0;
    std::array<int, 6> left{};
    int numbers = 0;

    void add(const Entry& word, double closeness)
    {
        all += word.weight;
        matched += word.weight * closeness;
        if (closeness == 0)
            ++(word.text.front().isDigit() ? numbers : left[word.kind]);
    }
    bool hasMethod() const { return has(Kind::Method) || has(Kind::Part); }
    bool has(Kind kind) const { return left[static_cast<int>(kind)] > 0; }
    bool hasNothingOfNote() const
    {
        return !has(Kind::Substance) && !has(Kind::Distinction) && !has(Kind::Part) && !has(Kind::Word) && numbers == 0;
    }
};

/// Two words of the vocabulary are never slips of each other, however near: nitrate and nitrite, Mn and Zn.
double Names::closeness(int a, int b)
{
    const Entry& x = m_entries[a];
    const Entry& y = m_entries[b];
    static const WordList labels("identifiers");
    if (a != b && x.isKnown && y.isKnown && labels.contains(x.text) && labels.contains(y.text))
        return bothIdentify;
    if (a == b || (x.isKnown && y.isKnown) || x.text.front() != y.text.front() || x.text.front().isDigit())
        return a == b ? 1 : 0;
    if (const auto known = m_closeness.constFind({a, b}); known != m_closeness.constEnd())
        return *known;
    const Entry& brief = x.text.size() <= y.text.size() ? x : y;
    const QString& full = &brief == &x ? y.text : x.text;
    const qsizetype size = brief.text.size();
    const qsizetype shared = std::ranges::mismatch(brief.text, full).in1 - brief.text.begin();
    const int edits = full.size() >= lettersForOneSlip && full.size() - size <= mostSlips
                          ? editDistance(brief.text, full)
                          : mostSlips + 1;
    const bool canBeShort =
        size >= lettersOfShortForm && !(brief.isKnown && brief.kind == static_cast<int>(Kind::Substance));
    return m_closeness[{a, b}] = edits == 1                     ? oneSlip
                                 : canBeShort && shared == size ? cutShort
                                 : shared >= lettersOfStem || (edits == mostSlips && size >= lettersForTwoSlips)
                                     ? sameStemOrTwoSlips
                                 : canBeShort && !brief.isKnown && hasInOrder(full, brief.text) ? lettersDropped
                                 : size == 2 && shared == 2 && !brief.isKnown                   ? sameTwoLetters
                                                                                                : 0;
}

Likeness Names::compare(const Reading& name, const Reading& known)
{
    std::vector<double> ofName(name.words.size());
    std::vector<double> ofKnown(known.words.size());
    std::vector<int> partners(name.words.size(), -1);
    for (const bool isExact : {true, false}) {
        for (size_t i = 0; i < name.words.size(); ++i) {
            for (size_t j = 0; j < known.words.size() && partners[i] < 0; ++j) {
                const double near = isExact ? (name.words[i].id == known.words[j].id ? 1 : 0)
                                            : closeness(name.words[i].id, known.words[j].id);
                if (near > 0 && ofKnown[j] == 0)
                    std::tie(ofName[i], ofKnown[j], partners[i]) = std::tuple(near, near, known.words[j].id);
            }
        }
    }
    Tally a;
    Tally b;
    double worst = 1;
    for (size_t i = 0; i < name.words.size(); ++i) {
        // A misspelled word weighs as much as the one that was meant.
        a.add(m_entries[partners[i] < 0 ? name.words[i].id : partners[i]], ofName[i]);
        worst = std::min(worst, ofName[i] > 0 ? ofName[i] : 1);
    }
    for (size_t j = 0; j < known.words.size(); ++j)
        b.add(m_entries[known.words[j].id], ofKnown[j]);

    const auto both = [&](Kind kind) { return a.has(kind) && b.has(kind); };
    Likeness likeness{.isAtOdds = both(Kind::Substance) || both(Kind::Distinction) || (a.numbers > 0 && b.numbers > 0)};
    if (a.matched < leastMatchedWeight && a.matched < a.all)
        return likeness;
    likeness.score = name.trust * known.trust * (a.matched + b.matched) / std::max(a.all + b.all, leastWeight);
    likeness.score *= both(Kind::Substance)                              ? otherSubstance
                      : a.has(Kind::Substance) || b.has(Kind::Substance) ? extraSubstance
                                                                         : 1;
    likeness.score *= both(Kind::Distinction)    ? otherDistinction
                      : a.has(Kind::Distinction) ? distinctionOnlyInName
                      : b.has(Kind::Distinction) ? distinctionOnlyInKnown
                                                 : 1;
    likeness.score *= (a.hasMethod() && b.hasMethod()) || (a.numbers > 0 && b.numbers > 0) ? otherMethodOrNumber : 1;
    // Ca to Mg is not Mg to Ca.
    std::vector<qsizetype> places;
    for (const int partner : partners)
        if (partner >= 0 && m_entries[partner].text != "ratio")
            places.push_back(std::ranges::find(known.words, partner, &Word::id) - known.words.begin());
    const bool isInverted =
        std::ranges::count(known.words, m_ids.value("ratio", -1), &Word::id) > 0 && !std::ranges::is_sorted(places);
    likeness.score *= isInverted ? invertedRatio : 1;
    const bool agrees = !isInverted && a.hasNothingOfNote() && b.hasNothingOfNote() && !both(Kind::Method) &&
                        name.trust * known.trust == 1;
    // A name with two substances has stated its basis.
    const auto sharedSubstances = std::ranges::count_if(partners, [&](int partner) {
        return partner >= 0 && m_entries[partner].kind == static_cast<int>(Kind::Substance);
    });
    const bool hasOneMore = a.has(Kind::Substance) ? a.left[static_cast<int>(Kind::Substance)] == 1 &&
                                                         !b.has(Kind::Substance) && !b.hasMethod()
                                                   : b.has(Kind::Substance);
    likeness.isOtherBasis = sharedSubstances < 2 && hasOneMore && !a.has(Kind::Distinction) &&
                            !b.has(Kind::Distinction) && !a.has(Kind::Word) && !b.has(Kind::Word);
    likeness.isSame = agrees && worst == 1;
    likeness.isNearlySame = agrees && worst >= cutShort;

    QMap<QString, QStringList> meanings;
    for (size_t i = 0; i < name.words.size(); ++i)
        if (partners[i] >= 0 && name.words[i].written != m_entries[partners[i]].text)
            meanings[name.words[i].written] << m_entries[partners[i]].text;
    for (auto meaning = meanings.begin(); meaning != meanings.end(); ++meaning)
        likeness.notes << tr("%1 is %2").arg(inQuotes(meaning.key()), meaning->join(' '));
    return likeness;
}

Likeness Names::compare(const Name& name, const Name& known)
{
    Likeness best = compare(name.front(), known.front());
    for (const Reading& one : name) {
        for (const Reading& other : known) {
            // Most pairs have no word with even a first letter in common.
            const auto couldMatch = [&](const Word& x, const Word& y) {
                return m_entries[x.id].text.front() == m_entries[y.id].text.front();
            };
            if ((&one == &name.front() && &other == &known.front()) ||
                std::ranges::find_first_of(one.words, other.words, couldMatch) == one.words.end())
                continue;
            if (Likeness likeness = compare(one, other); likeness.score > best.score)
                best = std::move(likeness);
        }
    }
    return best;
}

} // namespace cupel
