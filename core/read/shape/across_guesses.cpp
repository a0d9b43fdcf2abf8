#include "core/read/shape/across_guesses.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <QMap>

namespace cupel {
namespace {

QString wordFor(HeaderValue kind)
{
    const std::array words{tr("Dates"),   tr("Months"), tr("Years"), tr("Depths"),
                           tr("Periods"), tr("Values"), tr("Values")};
    return words[static_cast<size_t>(kind)];
}

bool namesUnit(const QString& name)
{
    static const QRegularExpression end(R"([(\[ _]([^()\[\] _]+)[)\]]?$)");
    return looksLikeUnit(end.match(name).captured(1).toStdString());
}

} // namespace

void HeaderSample::add(Across across, Likelihood likelihood, std::vector<AcrossGuess>& guesses) const
{
    across.totalLanes = totalsOf(across.lanes);
    std::erase_if(across.lanes, [&](int64_t lane) { return std::ranges::binary_search(across.totalLanes, lane); });
    if (across.lanes.size() < 2)
        return;
    if (across.names.isEmpty() && across.namesLine == 0 && m_cells.front().size() > 1) {
        Across named = across;
        findNames(named);
        across.namesLine = named.namesLine;
    }
    if (const auto same = std::ranges::find(guesses, across, &AcrossGuess::across); same != guesses.end()) {
        same->likelihood.score = std::max(same->likelihood.score, likelihood.score);
        return;
    }
    const QString first = nameOf(across.lanes.front()).simplified().left(24);
    const auto [start, length] = valueInHeader(first);
    const bool hasGroups = !across.names.isEmpty() || across.namesLine > 0;
    const QString summary =
        (hasGroups ? tr("%1 across the top, in groups (%2 to %3)") : tr("%1 across the top (%2 to %3)"))
            .arg(wordFor(kindOfHeader(first.mid(start, length))), first,
                 nameOf(across.lanes.back()).simplified().left(24));
    guesses.push_back({std::move(across), likelihood, summary});
}

/// `Apr Budget`, `Apr Actual`, `May Budget`, on one line or two.
void HeaderSample::addGroups(std::vector<AcrossGuess>& guesses) const
{
    static const QRegularExpression detail = WordList("names of remarks").pattern();
    constexpr size_t mostGuesses = 3;
    const std::vector<Split> splits = splitsOf(m_lanes);
    for (size_t i = 0; i < splits.size() && guesses.size() < mostGuesses; ++i) {
        const Split& split = splits[i];
        const double share = static_cast<double>(split.across.lanes.size()) / static_cast<double>(m_lanes.size());
        const bool isTelling = split.kind < HeaderValue::Number;
        // A laboratory's `Zn ppm`, `Zn flag`, `Cu ppm` are attributes in pairs, and no groups.
        const bool isOfResults =
            !isTelling && (std::ranges::count_if(
                               split.across.lanes,
                               [&](int64_t lane) { return namesUnit(nameOf(lane)) || nameOf(lane).contains(detail); }) *
                               3 >=
                           std::ssize(split.across.lanes));
        const double score = (isTelling                                               ? 0.97
                              : split.hasNumberedValues || split.across.namesLine > 0 ? 0.88
                                                                                      : 0.78) *
                             (isOfResults ? 0.55 : 1) * (0.7 + 0.3 * split.completeness) * std::min(1.0, 0.55 + share);
        const bool isConfident =
            guesses.empty() && split.kind <= HeaderValue::Depth && split.completeness > 0.8 && share >= 0.4;
        add(split.across, {score * (guesses.empty() ? 1 : 0.7), isConfident}, guesses);
    }
}

/// Headers that are dates, depths or numbers, and nothing else.
void HeaderSample::addValues(std::vector<AcrossGuess>& guesses) const
{
    std::map<HeaderValue, Lanes> byKind;
    for (const int64_t lane : m_lanes) {
        static const QRegularExpression unit(R"( ?[(\[][^()\[\]]*[)\]]$)");
        HeaderValue kind = HeaderValue::None;
        for (const HeaderCell& cell : m_cells[lane - m_firstLane])
            kind = cell.text.isEmpty() ? kind : kindOfHeader(QString(cell.text).remove(unit));
        // 3 May and May 25 cannot always be told apart.
        byKind[kind == HeaderValue::Date ? HeaderValue::Month : kind].push_back(lane);
    }
    byKind.erase(HeaderValue::None);
    for (auto& [kind, lanes] : byKind) {
        if (lanes.size() < 2)
            continue;
        const bool isConfident =
            kind <= HeaderValue::Depth && (lanes.size() > 2 || m_lanes.size() < 6) && lanes.size() < m_lanes.size();
        // What lies among them is of their kind too, such as a misspelt month.
        Lanes span;
        std::ranges::copy_if(m_lanes, std::back_inserter(span),
                             [&, &own = lanes](int64_t lane) { return lane >= own.front() && lane <= own.back(); });
        const Lanes totals = totalsOf(lanes);
        std::erase_if(span, [&](int64_t lane) { return std::ranges::binary_search(totals, lane); });
        const bool isFilledIn = span.size() * 3 <= lanes.size() * 4 && likenessOf(span) + 0.05 >= likenessOf(lanes);
        const double share = static_cast<double>(lanes.size()) / static_cast<double>(m_lanes.size());
        const bool isInGroups = !guesses.empty() && std::ranges::includes(guesses.front().across.lanes, lanes);
        add({isFilledIn ? span : lanes},
            {(isInGroups                   ? 0.6
              : kind <= HeaderValue::Depth ? 0.9
                                           : 0.82) *
                 std::min(1.0, 0.7 + share),
             isConfident && !isInGroups && share >= 0.25},
            guesses);
    }
}

/// Headers that differ only in a number or a date, or that start or end alike: `Site 1`, `Size (Rare)`.
void HeaderSample::addFamilies(std::vector<AcrossGuess>& guesses) const
{
    static const QRegularExpression firstWord(R"(^\p{L}{2,}(?=[^\p{Ll}]))");
    static const QRegularExpression lastWord(R"((?<=[ _.(\n])[\p{L}%]+\)?$)");
    QMap<QString, Lanes> families;
    std::vector<QStringList> keys(m_lanes.size());
    forEachOfMany(keys.size(), keys.size(), [&](size_t i) {
        const QString& name = nameOf(m_lanes[i]);
        keys[i] = {"#" + generalisedHeader(name).toLower(), "<" + firstWord.match(name).captured().toLower(),
                   ">" + lastWord.match(name).captured().toLower()};
    });
    for (size_t i = 0; i < keys.size(); ++i)
        for (const QString& key : keys[i])
            families[key].push_back(m_lanes[i]);
    const bool hasGroups = !guesses.empty() && guesses.front().likelihood.score > 0.7;
    for (auto family = families.begin(); family != families.end(); ++family) {
        const Lanes& lanes = family.value();
        const bool isNumbered = family.key().startsWith('#');
        if (family.key().size() == 1 || lanes.size() < 2 || lanes.size() * 5 < m_lanes.size() ||
            lanes.front() == m_lanes.front())
            continue;
        const double share = static_cast<double>(lanes.size()) / static_cast<double>(m_lanes.size());
        const bool isDated =
            isNumbered && family.key().contains('*') &&
            kindOfHeader(nameOf(lanes[0]).mid(valueInHeader(nameOf(lanes[0])).first,
                                              valueInHeader(nameOf(lanes[0])).second)) <= HeaderValue::Depth;
        const double score = (isNumbered                         ? 0.86
                              : namesUnit(nameOf(lanes.front())) ? 0.45
                                                                 : 0.74) *
                             (0.6 + 0.4 * likenessOf(lanes)) * std::min(1.0, 0.55 + share) * (hasGroups ? 0.6 : 1);
        add({lanes}, {score, isDated && lanes.size() > 2 && share >= 0.5 && !hasGroups}, guesses);
    }
}

/// Neighbours that hold the same kind of thing, whatever their headers.
void HeaderSample::addRuns(std::vector<AcrossGuess>& guesses) const
{
    static const QRegularExpression identifying = WordList("identifying names").pattern();
    static const QRegularExpression placing = WordList("names of places").pattern();
    static const QRegularExpression measuring = WordList("names of measures").pattern();
    const auto identifies = [&](int64_t lane) {
        const QString name = QString(nameOf(lane)).replace('_', ' ');
        return lane == m_lanes.front() || name.contains(identifying) || name.contains(placing);
    };
    for (const double least : {0.55, 0.05}) {
        Lanes best;
        Lanes run;
        for (const int64_t lane : m_lanes) {
            const bool isText = !profileOf(lane).holdsNumbers() && profileOf(lane).filled > 0;
            if (!run.empty() &&
                profileOf(lane).likenessTo(profileOf(run.back())) < (isText ? std::max(least, 0.45) : least))
                run.clear();
            if (!run.empty() || !identifies(lane))
                run.push_back(lane);
            if (!run.empty() && !best.empty() && best.front() == run.front())
                best.push_back(lane);
            else if (run.size() >= best.size())
                best = run;
        }
        if (best.size() < 2)
            continue;
        const auto isMeasure = [&](int64_t lane) {
            return namesUnit(nameOf(lane)) || nameOf(lane).contains(measuring);
        };
        const double measures =
            m_hasUnits ? 1
                       : static_cast<double>(std::ranges::count_if(best, isMeasure)) / static_cast<double>(best.size());
        const double share = static_cast<double>(best.size()) / static_cast<double>(m_lanes.size());
        add({best}, {(0.12 + 0.5 * likenessOf(best)) * (1 - 0.4 * measures) * std::min(1.15, 0.55 + 0.75 * share)},
            guesses);
    }
    if (m_lanes.size() > 2)
        add({Lanes(m_lanes.begin() + 1, m_lanes.end())}, {0.22}, guesses);
}

std::vector<AcrossGuess> HeaderSample::guesses() const
{
    std::vector<AcrossGuess> guesses;
    if (m_lanes.size() < 3 || m_cells.front().empty() || m_records.empty())
        return guesses;
    addGroups(guesses);
    addValues(guesses);
    addFamilies(guesses);
    addRuns(guesses);
    std::ranges::stable_sort(guesses, std::greater(), [](const AcrossGuess& guess) { return guess.likelihood.score; });
    // Where each row is an analyte, what stands across the top is no analyte.
    static const QRegularExpression digit(R"(\d)");
    static const QRegularExpression ofAnalytes = WordList("names of columns of analytes").pattern("^%1$");
    if (!guesses.empty() && guesses.front().likelihood.score > 0.6 && nameOf(m_lanes.front()).contains(ofAnalytes) &&
        std::ranges::all_of(guesses.front().across.lanes, [&](int64_t lane) { return nameOf(lane).contains(digit); }))
        guesses.front().likelihood.isConfident = true;
    return guesses;
}

} // namespace cupel
