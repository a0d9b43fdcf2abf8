#include "core/read/shape/line_guesses.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/body.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/forms.h"
#include "core/read/shape/labels.h"
#include "core/read/shape/leading_totals.h"
#include "core/read/shape/sheet_lines.h"

#include <set>

namespace cupel {
namespace {

double shareOf(int64_t part, size_t whole)
{
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

QString examplesOf(const std::vector<const Line*>& lines)
{
    const auto shown = [&](size_t i) {
        const QString label = toQString(lines[i]->label()).simplified();
        return label.size() > 32 ? label.left(30) + "…" : label;
    };
    return lines.size() == 1 ? shown(0) : shown(0) + ", " + shown(1) + (lines.size() > 2 ? "…" : "");
}

bool isLone(const Line& line)
{
    return line.distinct == 1 && (line.filled == 1 || line.kinds[line.firstFilled] == CellKind::Word);
}

/// Of lines that each have records below them.
Likelihood likelihoodOfHeadings(const std::vector<const Line*>& headings, Lines records)
{
    // A sample with no results starts as the others do.
    std::set<std::string> codes;
    for (const Line& line : records)
        if (std::ranges::count(headings, &line) == 0 &&
            std::ranges::any_of(line.cells[headings.front()->firstFilled], isDigit))
            codes.insert(patternOf(line.cells[headings.front()->firstFilled]));
    const auto isLikeRecord = [&](const Line* line) { return codes.contains(patternOf(line->label())); };
    if (std::ranges::count_if(headings, isLikeRecord) * 2 > std::ssize(headings) ||
        headings.size() * 3 > records.size() * 2)
        return {0.2};
    const bool isLabelled = !labelIn(headings.front()->label()).empty();
    if (headings.front() != &records.front())
        return {isLabelled ? 0.85 : headings.size() > 1 ? 0.58 : 0.4, isLabelled};
    return {headings.size() > 1 ? 0.93 : 0.7, headings.size() > 1};
}

/// Headings that have something beside them, as the first line has, and lack words that the records have.
std::optional<Guess> guessFullerHeadings(const Layout& layout, Lines records)
{
    const Line& first = records.front();
    const auto isLikeFirst = [&](const Line& line) {
        return line.firstFilled == first.firstFilled &&
               std::ranges::equal(line.cells, first.cells,
                                  [](const std::string& a, const std::string& b) { return a.empty() || !b.empty(); });
    };
    std::vector<const Line*> headings;
    for (const Line& line : records)
        if (isLikeFirst(line))
            headings.push_back(&line);
    Lanes beside;
    bool lacksWords = false;
    for (size_t lane = first.firstFilled + 1; lane < first.cells.size(); ++lane) {
        if (!first.cells[lane].empty())
            beside.push_back(layout.firstLane + static_cast<int64_t>(lane));
        const int64_t others =
            std::ranges::count_if(records, [&](const Line& line) { return !line.cells[lane].empty(); });
        lacksWords |= first.cells[lane].empty() && others * 10 >= (std::ssize(records) - std::ssize(headings)) * 9;
    }
    if (!lacksWords || isLone(first) || headings.size() < 2 || headings.size() * 2 > records.size())
        return std::nullopt;
    const bool isLabelled = !labelIn(first.label()).empty();
    const double score = std::min(likelihoodOfHeadings(headings, records).score, isLabelled ? 0.9 : 0.55);
    return Guess{
        {{"headings", {spellLanes({layout.firstLane + static_cast<int64_t>(first.firstFilled)}, layout.isTransposed)}},
         {"beside-headings", {spellLanes(beside, layout.isTransposed)}}},
        {score, isLabelled && score > 0.8},
        tr("Heading rows (%1)").arg(examplesOf(headings))};
}

/// Lines that have the sum of those under them.
std::optional<Guess> guessTotalsOnTop(const Layout& layout, Lines records)
{
    constexpr size_t longSample = 100;
    constexpr int mostTried = 3;
    int tried = 0;
    for (size_t lane = records.front().cells.size(); lane-- > records.front().firstFilled + 1 && tried < mostTried;) {
        if (!isAmount(records.front().cells[lane]))
            continue;
        ++tried;
        std::vector<const Line*> lines;
        for (const Line& line : records)
            if (isAmount(line.cells[lane]) && !isPlainTotal(line))
                lines.push_back(&line);
        const LeadingTotals totals = leadingTotalsAmong(
            lines.size(), [&](size_t i) { return std::string_view(lines[i]->cells[lane]); },
            records.size() > longSample);
        std::vector<const Line*> headings;
        for (const size_t index : totals.indexes)
            headings.push_back(lines[index]);
        // Equal amounts add up to each other by chance, and a cut list can hide a misfit in its last group.
        if (totals.ofSeveral > 1 && int64_t{totals.ofSeveral} * 4 >= std::ssize(headings) &&
            (records.size() <= longSample || totals.indexes.back() * 2 > lines.size()))
            return Guess{{{"heading-totals",
                           {spellLanes({layout.firstLane + static_cast<int64_t>(lane)}, layout.isTransposed)}}},
                         {0.97, true},
                         tr("Headings with the total of their rows (%1)").arg(examplesOf(headings))};
    }
    return std::nullopt;
}

/// Where every line has one cell, the headings are those that start further out.
std::vector<Guess> guessOutline(const Layout& layout, Lines lines)
{
    std::vector<const Line*> headings;
    size_t innermost = 0;
    for (const Line& line : lines)
        innermost = std::max(innermost, line.firstFilled);
    for (const Line& line : lines)
        if (line.firstFilled < innermost)
            headings.push_back(&line);
    if (headings.size() < 2 || headings.front() != &lines.front())
        return {};
    Lanes lanes;
    for (size_t lane = lines.front().firstFilled; lane < innermost; ++lane)
        lanes.push_back(layout.firstLane + static_cast<int64_t>(lane));
    return {{{{"headings", {spellLanes(lanes, layout.isTransposed)}}},
             {0.9, true},
             tr("Heading rows (%1)").arg(examplesOf(headings))}};
}

/// The records in which a lane is written, if it could be a label that is written once.
std::optional<std::vector<bool>> writtenOnce(Lines records, size_t lane, const QString& name)
{
    static const QRegularExpression remarks = WordList("names of remarks").pattern();
    static const WordList honorifics("honorifics");
    std::vector<bool> written;
    int repeats = 0;
    std::string_view last;
    for (const Line& line : records) {
        const std::string& cell = line.cells[lane];
        written.push_back(!cell.empty() && !isDitto(cell));
        repeats += written.back() && std::exchange(last, cell) == cell ? 1 : 0;
    }
    const int64_t count = std::ranges::count(written, true);
    if (!written.front() || count == std::ssize(records) || int64_t{repeats} * 2 > count || name.contains(remarks) ||
        honorifics.contains(std::string_view(records.front().cells[lane])) || !holdsLabels(records, lane, name))
        return std::nullopt;
    return written;
}

/// Where a great many labels each have one line, a long run with none is more likely another kind of record.
bool hasGapsThroughout(const std::vector<bool>& written)
{
    int64_t gaps = 0;
    for (size_t i = 1; i < written.size(); ++i)
        gaps += written[i - 1] && !written[i] ? 1 : 0;
    return gaps * 20 >= std::ranges::count(written, true);
}

/// How alike neighbouring lanes are, from 0 to 1.
double likenessOfLanes(const std::vector<std::vector<std::string_view>>& lanes)
{
    std::vector<LaneProfile> profiles(lanes.begin(), lanes.end());
    double sum = 0;
    for (size_t i = 1; i < profiles.size(); ++i)
        sum += profiles[i].likenessTo(profiles[i - 1]);
    return sum / static_cast<double>(std::max<size_t>(2, profiles.size()) - 1);
}

/// One column in which the kinds of cell come round every so many lines.
std::optional<Guess> guessBareForm(Lines lines)
{
    constexpr size_t longestRound = 15;
    const auto kindOfLine = [](const Line& line) {
        const std::string& text = line.label();
        return text.find('@') != std::string::npos              ? 3
               : line.kinds[line.firstFilled] != CellKind::Word ? 2
               : std::ranges::any_of(text, isDigit)             ? 1
                                                                : 0;
    };
    for (size_t round = 2; round <= longestRound && round * 2 <= lines.size(); ++round) {
        // A first line that is left over is the header.
        const Lines body = lines.subspan(lines.size() % round == 1 ? 1 : 0);
        int64_t same = 0;
        int64_t changes = 0;
        for (size_t i = round; i < body.size(); ++i) {
            same += kindOfLine(body[i]) == kindOfLine(body[i - round]) ? 1 : 0;
            changes += kindOfLine(body[i]) != kindOfLine(body[i - 1]) ? 1 : 0;
        }
        if (shareOf(same, body.size() - round) > 0.92 &&
            shareOf(changes, body.size() - round) * static_cast<double>(round) > 1.5)
            return Guess{
                {{"form-rows", {QString::number(round)}}, {"range", {'A' + QString::number(body.front().index + 1)}}},
                {0.8},
                tr("A record in every %1 rows").arg(round)};
    }
    return std::nullopt;
}

} // namespace

std::vector<Guess> guessHeadings(const Layout& layout, Lines records)
{
    if (std::ranges::all_of(records, isLone))
        return guessOutline(layout, records);
    while (!records.empty() && isLone(records.back()))
        records = records.first(records.size() - 1);
    if (records.size() < 2)
        return {};
    if (const std::optional<Guess> totals = guessTotalsOnTop(layout, records))
        return {*totals};
    std::vector<const Line*> headings;
    std::set<int64_t> lanes;
    for (const Line& line : records) {
        if (isLone(line) && !isMarkedAsComment(line) && !line.label().starts_with('#') && !isPlainTotal(line) &&
            line.label().find_first_not_of("-=_ ") != std::string::npos)
            headings.push_back(&line);
    }
    for (const Line* line : headings)
        if (line->firstFilled <= headings.front()->firstFilled + 2 &&
            (line->kinds[line->firstFilled] == CellKind::Word || line->firstFilled == headings.front()->firstFilled))
            lanes.insert(layout.firstLane + static_cast<int64_t>(line->firstFilled));
    std::erase_if(headings, [&](const Line* line) {
        return !lanes.contains(layout.firstLane + static_cast<int64_t>(line->firstFilled));
    });
    std::vector<Guess> guesses;
    if (!headings.empty())
        guesses.push_back({{{"headings", {spellLanes({lanes.begin(), lanes.end()}, layout.isTransposed)}}},
                           likelihoodOfHeadings(headings, records),
                           tr("Heading rows (%1)").arg(examplesOf(headings))});
    if (std::optional<Guess> fuller = guessFullerHeadings(layout, records))
        guesses.insert(guesses.empty() || fuller->likelihood.score > guesses.front().likelihood.score ? guesses.begin()
                                                                                                      : guesses.end(),
                       *fuller);
    return guesses;
}

std::vector<Guess> guessFilledLanes(const Layout& layout, const QStringList& names, Lines records)
{
    if (records.size() < 2)
        return {};
    Lanes leading;
    Lanes all;
    std::vector<std::vector<bool>> patterns;
    bool isPastLeading = false;
    double emptiest = 0;
    for (size_t lane = records.front().firstFilled; lane < records.front().cells.size(); ++lane) {
        const int64_t place = layout.firstLane + static_cast<int64_t>(lane);
        const std::optional<std::vector<bool>> written =
            writtenOnce(records, lane, names.value(static_cast<qsizetype>(lane)));
        const auto goesOn = [&](const Line& line) {
            return !line.cells[lane].empty() || std::any_of(line.cells.begin() + static_cast<ptrdiff_t>(lane),
                                                            line.cells.end(), std::not_fn(&std::string::empty));
        };
        isPastLeading |= !written && !std::ranges::binary_search(layout.shape.mergedLanes, place);
        if (!written || std::ranges::binary_search(layout.shape.mergedLanes, place))
            continue;
        const bool isInStep = std::ranges::count(patterns, *written) > 0;
        if (isInStep || (!isPastLeading && std::ranges::all_of(records, goesOn))) {
            leading.push_back(place);
            patterns.push_back(*written);
            emptiest = std::max(emptiest, shareOf(std::ranges::count(*written, false), records.size()));
        }
        all.push_back(place);
    }
    const auto guessOf = [&](const Lanes& lanes, Likelihood likelihood) {
        QStringList shown;
        for (const int64_t lane : lanes)
            shown << names.value(lane - layout.firstLane).simplified().left(24);
        shown.removeAll(QString());
        return Guess{{{"fill-down", {spellLanes(lanes, layout.isTransposed)}}},
                     likelihood,
                     shown.isEmpty() ? tr("Labels written once")
                                     : tr("Labels written once (%1)").arg(shown.mid(0, 3).join(", "))};
    };
    std::vector<Guess> guesses;
    const bool isOften = emptiest >= 0.3;
    if (!leading.empty())
        guesses.push_back(
            guessOf(leading, {isOften ? 0.93 : 0.65,
                              isOften && records.size() > 3 && std::ranges::any_of(patterns, hasGapsThroughout)}));
    if (all != leading)
        guesses.push_back(guessOf(all, {leading.empty() ? 0.49 : 0.55}));
    if (const Lanes first{all.empty() ? 0 : all.front()}; all.size() > 1 && first != leading)
        guesses.push_back(guessOf(first, {0.42}));
    return guesses;
}

Guess guessTransposed(Lines lines)
{
    static const QRegularExpression measure = WordList("names of measures").pattern();
    static const QRegularExpression ofMeasures = WordList("names of columns of measures").pattern("^%1$");
    Guess guess{{{"transpose", {}}}, {}, tr("Each column is a record")};
    if (lines.size() < 2 || lines.front().cells.size() < 2)
        return guess;
    const Lines body = lines.subspan(1);
    const size_t first = body.front().firstFilled;
    std::vector<std::vector<std::string_view>> rows;
    std::vector<std::vector<std::string_view>> columns(body.front().cells.size() - first - 1);
    std::set<std::string_view> labels;
    int measures = 0;
    for (const Line& line : body) {
        rows.emplace_back(line.cells.begin() + static_cast<ptrdiff_t>(first) + 1, line.cells.end());
        for (size_t lane = 0; lane < columns.size(); ++lane)
            columns[lane].push_back(rows.back()[lane]);
        if (line.kinds[first] == CellKind::Word)
            labels.insert(line.cells[first]);
        measures += toQString(line.cells[first]).replace('_', ' ').contains(measure) ? 1 : 0;
    }
    if (shareOf(std::ssize(labels), body.size()) < 0.75)
        return guess;
    // Lines that differ in kind, each of one kind itself, are attributes.
    const auto isOfOneKind = [](const std::vector<std::string_view>& cells) {
        const LaneProfile profile(cells);
        return std::max({profile.numbers, profile.dates, profile.filled - profile.numbers - profile.dates}) * 10 >=
               profile.filled * 9;
    };
    const double pureRows = shareOf(std::ranges::count_if(rows, isOfOneKind), rows.size());
    const double pureColumns = shareOf(std::ranges::count_if(columns, isOfOneKind), columns.size());
    const double score =
        0.36 + 0.6 * (pureRows - pureColumns) + 0.55 * (likenessOfLanes(columns) - likenessOfLanes(rows)) +
        0.4 * shareOf(measures, body.size()) + (toQString(lines.front().cells[first]).contains(ofMeasures) ? 0.25 : 0) +
        (columns.size() > body.size() ? 0.08
         : body.size() > 30           ? -0.2
                                      : 0);
    guess.likelihood.score = std::clamp(score * (columns.size() < 2 ? 0.6 : 1), 0.05, 0.95);
    return guess;
}

std::vector<Guess> guessRounds(Lines lines)
{
    std::vector<Guess> guesses;
    if (lines.size() > 3 && std::ranges::all_of(lines, [](const Line& line) { return line.filled == 1; }))
        if (std::optional<Guess> bare = guessBareForm(lines))
            guesses.push_back(*bare);
    const std::optional<size_t> start = startOfForm(lines);
    if (!start)
        return guesses;
    const Lines form = lines.subspan(*start);
    std::map<std::string, std::vector<const Line*>> byLabel;
    int64_t neighbours = 0;
    for (const Line& line : form) {
        std::vector<const Line*>& same = byLabel[formLabelOf(line)];
        neighbours += !same.empty() && same.back() + 1 == &line ? 1 : 0;
        same.push_back(&line);
    }
    std::vector<const Line*> labels;
    std::set<CellKind> kinds;
    int64_t repeated = 0;
    for (const auto& [label, same] : byLabel) {
        const Line& line = *same.front();
        const bool isLabel = same.size() > 1 && line.kinds[line.firstFilled] == CellKind::Word;
        const bool isTitle =
            line.filled == 1 && &line != &form.back() && byLabel.at(formLabelOf(*(&line + 1))).size() > 1;
        repeated += isLabel || isTitle ? std::ssize(same) : 0;
        if (!isLabel)
            continue;
        labels.push_back(&line);
        const size_t value = std::min(line.firstFilled + 1, line.cells.size() - 1);
        kinds.insert(line.filled == 1 && !labelIn(line.label()).empty()
                         ? kindOf(std::string_view(line.label()).substr(line.label().find(':') + 1))
                         : line.kinds[value]);
    }
    if (labels.size() < 2 || shareOf(repeated, form.size()) < 0.7 || shareOf(neighbours, form.size()) > 0.2)
        return guesses;
    std::ranges::sort(labels);
    const auto isPair = [](const Line& line) {
        return line.filled <= 2 || !labelIn(line.label()).empty() ||
               (line.filled == 3 && looksLikeUnit(line.cells[line.firstFilled + 2]));
    };
    // Under a header, with values of one kind, it is as well a table whose records take turns.
    kinds.erase(CellKind::Blank);
    const bool hasHeader =
        *start > 0 && lines[*start - 1].filled >= form.front().filled && lines[*start - 1].filled > 1;
    const bool isHeaderRepeated =
        byLabel[formLabelOf(*labels.front())][1]->cells == labels.front()->cells && labels.front()->isNames();
    if (shareOf(std::ranges::count_if(form, isPair), form.size()) > 0.9)
        guesses.push_back({{{"form", {}}},
                           {isHeaderRepeated   ? 0.5
                            : kinds.size() > 1 ? 0.98
                            : hasHeader        ? 0.55
                                               : 0.9,
                            kinds.size() > 1 && !isHeaderRepeated && !(hasHeader && form.front().filled > 2)},
                           tr("A form that repeats (%1)").arg(examplesOf(labels))});
    else if (!hasHeader && !isHeaderRepeated)
        guesses.push_back({{{"transpose", {}},
                            {"blocks", {}},
                            {"range", {'A' + QString::number(labels.front()->index + 1)}},
                            {"header-rows", {"1"}}},
                           {0.9},
                           tr("Repeated blocks in which each column is a record")});
    return guesses;
}

} // namespace cupel
