#include "core/advise/spellings/resemblance.h"

#include "core/base/text.h"
#include <cmath>

namespace cupel {
namespace {

using Link = Resemblance::Kind;

bool isSubsequence(std::string_view part, std::string_view whole)
{
    for (const char c : whole)
        if (!part.empty() && part.front() == c)
            part.remove_prefix(1);
    return part.empty();
}

Link linkBetween(std::string_view a, std::string_view b)
{
    if (a.size() > b.size())
        std::swap(a, b);
    const int allowed = a.size() >= 8 ? 2 : b.size() >= 5 ? 1 : 0;
    if (allowed > 0 && typosBetween(a, b, allowed) <= allowed)
        return Link::Typo;
    const bool hasVowels = a.find_first_of("aeiou", 1) != std::string_view::npos;
    if (a.size() == 3 && b.size() == 4 && b.starts_with(a) && b.back() == 's')
        return Link::Typo;
    return a.size() >= 3 && a.front() == b.front() && (b.starts_with(a) || (!hasVowels && isSubsequence(a, b)))
               ? Link::Shortened
               : Link::None;
}

class WordPairer {
public:
    WordPairer(const Phrase& own, const Phrase& known, const Lexicon& lexicon, std::span<const uint32_t> uses,
               size_t total)
        : m_left{own.words, known.words}, m_lexicon(lexicon), m_uses(uses), m_total(static_cast<double>(total))
    {
    }

    Resemblance run()
    {
        const std::array<double, 2> whole{weightOf(m_left[0]), weightOf(m_left[1])};
        const auto numbers = std::ranges::count_if(m_left[0], [&](uint32_t word) {
            return m_lexicon.kindOf(word) != Lexicon::Kind::Word && m_lexicon.kindOf(word) != Lexicon::Kind::Filler;
        });
        pairAll([](uint32_t a, uint32_t b) { return a == b ? Link::Same : Link::None; });
        const int same = m_pairs;
        for (const int side : {0, 1})
            pairRunTogether(side);
        pairAll([&](uint32_t a, uint32_t b) { return loosely(a, b); });
        for (const int side : {0, 1})
            pairInitials(side);

        Resemblance found{.kind = std::max(m_weakest, numbers > 1 ? Link::Shortened : Link::OtherOrder)};
        for (const Lexicon::Kind kind : {Lexicon::Kind::Number, Lexicon::Kind::Distinction}) {
            if (has(0, kind) && has(1, kind))
                return {};
            found.lacksDistinction |= has(0, kind) || has(1, kind);
        }
        found.isTwoSided = has(0, Lexicon::Kind::Word) && has(1, Lexicon::Kind::Word);
        found.kind = !m_left[0].empty() ? Link::LeftOver : !m_left[1].empty() ? Link::Part : found.kind;
        found.covered = 1 - weightOf(m_left[0]) / whole[0];
        found.score = (1 - (weightOf(m_left[0]) + weightOf(m_left[1])) / (whole[0] + whole[1])) *
                      std::pow(0.93, m_loosePairs) * 0.98;
        found.isPlainSlip = found.kind == Link::Typo && m_loosePairs == 1 && same > 0 && m_isLongSlip;
        return m_pairs == 0 ? Resemblance() : found;
    }

private:
    double weightOf(const std::vector<uint32_t>& words) const
    {
        double sum = 0;
        for (const uint32_t word : words) {
            const double uses = word < m_uses.size() ? std::max(1U, m_uses[word]) : 1;
            sum += (m_lexicon.kindOf(word) == Lexicon::Kind::Filler ? 0.15 : 1) *
                   std::min(4.0, 0.7 + std::log(std::max(1.0, m_total / uses)));
        }
        return sum;
    }

    bool has(int side, Lexicon::Kind kind) const
    {
        return std::ranges::any_of(m_left[side], [&](uint32_t word) { return m_lexicon.kindOf(word) == kind; });
    }

    void note(Link link)
    {
        ++m_pairs;
        m_loosePairs += link == Link::Same ? 0 : 1;
        m_weakest = std::max(m_weakest, link);
    }

    Link loosely(uint32_t a, uint32_t b)
    {
        const auto isExact = [&](uint32_t word) {
            return m_lexicon.kindOf(word) == Lexicon::Kind::Number || m_lexicon.textOf(word).size() == 1;
        };
        const std::string_view own = m_lexicon.textOf(a);
        const std::string_view known = m_lexicon.textOf(b);
        if (m_lexicon.kindOf(a) == Lexicon::Kind::Number || m_lexicon.kindOf(b) == Lexicon::Kind::Number)
            return Link::None;
        if (isExact(a) || isExact(b))
            return own.front() == known.front() && m_pairs > 0 ? Link::Shortened : Link::None;
        if (m_lexicon.kindOf(a) == Lexicon::Kind::Distinction && m_lexicon.kindOf(b) == Lexicon::Kind::Distinction)
            return Link::None;
        const Link link = linkBetween(own, known);
        // Sulphite is no slip for sulphate.
        m_isLongSlip |= link == Link::Typo && known.size() >= 6 && own.front() == known.front() &&
                        (a >= m_uses.size() || m_uses[a] == 0) && typosBetween(own, known, 1) == 1 &&
                        (own.size() != known.size() || std::ranges::is_permutation(own, known) ||
                         (known.size() >= 8 && own.ends_with(known.substr(known.size() - 3))));
        return link;
    }

    void pairAll(const auto& linkOf)
    {
        std::erase_if(m_left[0], [&](uint32_t word) {
            for (auto other = m_left[1].begin(); other != m_left[1].end(); ++other) {
                if (const Link link = linkOf(word, *other); link != Link::None) {
                    note(link);
                    m_left[1].erase(other);
                    return true;
                }
            }
            return false;
        });
    }

    /// Takes a word of this side with the run of the other's that `fits` it.
    void pairRuns(int side, Link link, const auto& lengthOfRun)
    {
        std::vector<uint32_t>& others = m_left[1 - side];
        std::erase_if(m_left[side], [&](uint32_t word) {
            for (auto first = others.begin(); m_lexicon.kindOf(word) != Lexicon::Kind::Number && first != others.end();
                 ++first) {
                if (const ptrdiff_t length =
                        lengthOfRun(m_lexicon.textOf(word), std::span<const uint32_t>(first, others.end()));
                    length > 1) {
                    note(link);
                    others.erase(first, first + length);
                    return true;
                }
            }
            return false;
        });
    }

    void pairRunTogether(int side)
    {
        pairRuns(side, Link::Same, [&](std::string_view word, std::span<const uint32_t> run) {
            ptrdiff_t length = 0;
            while (length < std::ssize(run) && consume(word, m_lexicon.textOf(run[length])))
                ++length;
            return word.empty() ? length : 0;
        });
    }

    void pairInitials(int side)
    {
        pairRuns(side, Link::Shortened, [&](std::string_view word, std::span<const uint32_t> run) {
            ptrdiff_t length = 0;
            const size_t letters = word.size();
            while (!word.empty() && length < std::ssize(run) &&
                   (consume(word, m_lexicon.textOf(run[length]).substr(0, 1)) ||
                    (length > 0 && m_lexicon.kindOf(run[length]) == Lexicon::Kind::Filler)))
                ++length;
            return word.empty() && (letters > 2 || m_pairs > 0) ? length : 0;
        });
    }

    /// The words that have no partner yet.
    std::array<std::vector<uint32_t>, 2> m_left;
    const Lexicon& m_lexicon;
    std::span<const uint32_t> m_uses;
    double m_total;
    int m_pairs = 0;
    int m_loosePairs = 0;
    Link m_weakest = Link::Same;
    bool m_isLongSlip = false;
};

std::string digitsIn(std::string text)
{
    std::erase_if(text, [](char c) { return !isDigit(c) && c != '.' && c != '|'; });
    return text;
}

} // namespace

Resemblance resemblanceOf(const Phrase& own, const Phrase& known, const Lexicon& lexicon,
                          std::span<const uint32_t> uses, size_t total)
{
    if (own.words.empty() || known.words.empty())
        return {};
    Resemblance found{Link::Same, 1, 1};
    if (own.joined != known.joined && own.written != known.written)
        found = WordPairer(own, known, lexicon, uses, total).run();

    // A system may cut a long name short anywhere, and a slip may take a space with it.
    constexpr size_t longName = 18;
    const auto [shorter, longer] = std::minmax(
        own.written, known.written, [](const std::string& a, const std::string& b) { return a.size() < b.size(); });
    if (found.kind > Link::Shortened && own.words.size() != known.words.size() && !found.lacksDistinction &&
        digitsIn(shorter) == digitsIn(longer)) {
        if (shorter.size() >= 9 && found.kind != Link::None && typosBetween(shorter, longer, 1) == 1)
            found = {Link::Typo, 0.88, 1};
        else if (shorter.size() >= longName && longer.starts_with(shorter))
            found = {Link::Shortened, std::max(found.score, 0.8), 1};
    }
    if (found.kind < Link::OtherLegalForm && !own.legalForm.empty() && !known.legalForm.empty() &&
        own.legalForm != known.legalForm)
        found = {Link::OtherLegalForm, 0.95, 1};
    return found;
}

} // namespace cupel
