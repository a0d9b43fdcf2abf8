#include "core/base/job.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/across_guesses.h"

#include <QHash>

#include <cmath>
#include <numeric>

// What a header and the records under it show of their lanes. across_guesses.cpp makes guesses of it.
namespace cupel {
namespace {

/// Each finds the value in a header as its first group. The earlier is taken where two serve equally.
const std::vector<QRegularExpression>& valuePatterns()
{
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> all;
        for (const char* pattern : {R"(^(\D*\d+)\D)", R"((\d+))", R"((\d+)\D*$)", R"([(\[]([^()\[\]]+)[)\]]$)"})
            all.emplace_back(pattern);
        for (const QString gap :
             {R"((?:\s*[_|:\n]\s*|\s+[-–/]\s+|\.(?=\S)))", R"(\s+)", "[-/]", R"((?<=\p{Ll})(?=\p{Lu}))"})
            for (const QString pattern : {"^(.+?)%1.", "^(.+)%1.", "^.+%1(.+)$", "^.+?%1(.+)$"})
                all.emplace_back(pattern.arg(gap), QRegularExpression::DotMatchesEverythingOption);
        return all;
    }();
    return patterns;
}

std::pair<QString, QString> partsAround(const QString& text, qsizetype start, qsizetype length)
{
    QString pattern = QString(text).replace(start, length, "*");
    if (length <= 0 || pattern.count('*') != 1 || nameOfPattern(pattern).isEmpty())
        return {};
    return {text.mid(start, length), pattern};
}

} // namespace

void forEachOfMany(size_t count, size_t laneCount, const std::function<void(size_t)>& task)
{
    constexpr size_t leastLanes = 200;
    for (size_t i = 0; laneCount < leastLanes && i < count; ++i)
        task(i);
    std::ignore = parallelFor(laneCount < leastLanes ? 0 : count, [&](size_t i) {
        task(i);
        return Status();
    });
}

LaneProfile::LaneProfile(std::span<const std::string_view> cells)
{
    for (std::string_view cell : cells) {
        const CellKind kind = kindOf(cell);
        if (kind == CellKind::Blank || kind == CellKind::Placeholder || cell == "NA" || cell == "NaN" || cell == "..")
            continue;
        ++filled;
        const bool hasSign =
            cell.ends_with('%') || cell.starts_with('$') || cell.starts_with("£") || cell.starts_with("€");
        cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of("<>=+ ")));
        if (const std::optional<Amount> amount = amountIn(cell.substr(0, cell.find('%')), '.')) {
            ++numbers;
            magnitude += std::log10(1 + std::abs(amount->value));
            withDecimals += amount->value != std::floor(amount->value) ? 1 : 0;
            withSign += hasSign ? 1 : 0;
        } else if (kind == CellKind::Value) {
            ++dates;
        } else {
            words.emplace_back(cell);
        }
    }
    for (double* share : {&magnitude, &withDecimals, &withSign})
        *share /= std::max(1, numbers);
    std::ranges::sort(words);
    words.erase(std::ranges::unique(words).begin(), words.end());
}

double LaneProfile::likenessTo(const LaneProfile& other) const
{
    if (filled == 0 || other.filled == 0)
        return 0.7;
    if (holdsNumbers() != other.holdsNumbers() || (dates * 2 > filled) != (other.dates * 2 > other.filled))
        return 0;
    if (holdsNumbers())
        return std::max(0.1, 1 - 0.45 * std::abs(magnitude - other.magnitude) -
                                 0.4 * std::abs(withDecimals - other.withDecimals) -
                                 0.6 * std::abs(withSign - other.withSign));
    if (dates * 2 > filled)
        return 0.9;
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(words, other.words, std::back_inserter(shared));
    return 0.3 + 0.7 * static_cast<double>(shared.size()) /
                     static_cast<double>(std::max<size_t>(1, std::min(words.size(), other.words.size())));
}

HeaderSample::HeaderSample(const SheetView& sheet, const Layout& layout, Lines records)
    : m_records(records.first(std::min<size_t>(records.size(), 40))), m_firstLane(layout.firstLane),
      m_hasUnits(layout.unitLine != Layout::noLine)
{
    Lanes all(std::max<int64_t>(0, sheet.endLane(layout) - layout.firstLane));
    std::iota(all.begin(), all.end(), layout.firstLane);
    m_cells = headerCellsOver(sheet, layout, all);
    std::vector<std::string_view> cells;
    for (size_t offset = 0; offset < all.size(); ++offset) {
        cells.clear();
        for (const Line& record : m_records)
            cells.emplace_back(record.cells[offset]);
        m_profiles.emplace_back(cells);
        QStringList parts;
        for (const HeaderCell& cell : m_cells[offset])
            parts << cell.text;
        // A lane between two groups has only what the first has over it.
        const bool isSpacer = !parts.isEmpty() && parts.back().isEmpty() && m_profiles.back().filled == 0;
        m_names << (isSpacer ? QString() : parts.join(' ').trimmed());
        if (!isUnused(all[offset]))
            m_lanes.push_back(all[offset]);
    }
}

double HeaderSample::likenessOf(const Lanes& lanes) const
{
    double sum = 0;
    for (size_t i = 1; i < lanes.size(); ++i)
        sum += profileOf(lanes[i]).likenessTo(profileOf(lanes[i - 1]));
    return lanes.size() < 2 ? 0 : sum / static_cast<double>(lanes.size() - 1);
}

bool HeaderSample::addsUp(int64_t total, const Lanes& lanes) const
{
    int agreeing = 0;
    int stated = 0;
    for (const Line& record : m_records) {
        const std::string& cell = record.cells[total - m_firstLane];
        if (cell.empty())
            continue;
        ++stated;
        LaneSum sum;
        for (const int64_t lane : lanes)
            sum.add(record.cells[lane - m_firstLane]);
        agreeing +=
            sum.count() > 1 && amountIn(cell, '.').value_or(Amount()).digits > 0 && sum.equals(cell, true) ? 1 : 0;
    }
    return agreeing > 1 && agreeing * 5 >= stated * 4;
}

Lanes HeaderSample::totalsOf(const Lanes& lanes) const
{
    static const QRegularExpression word = WordList("totals across").pattern();
    constexpr int64_t mostAfter = 6;
    const auto isCalled = [&](int64_t lane) { return QString(nameOf(lane)).replace('_', ' ').contains(word); };
    Lanes totals;
    Lanes parts;
    Lanes section;
    // Where every header says "Total" or "Mean", that is what was measured.
    const bool goesByName = std::ranges::count_if(lanes, isCalled) * 2 <= std::ssize(lanes);
    std::ranges::remove_copy_if(lanes, std::back_inserter(parts),
                                [&](int64_t lane) { return goesByName && isCalled(lane); });
    for (const int64_t lane : parts.size() < 2 ? Lanes() : m_lanes) {
        const bool isPart = std::ranges::binary_search(parts, lane);
        if (lane + 1 < lanes.front() || lane > lanes.back() + mostAfter || !profileOf(lane).holdsNumbers())
            continue;
        const bool isNext =
            lane > lanes.front() && (lane <= lanes.back() + 1 || (!totals.empty() && totals.back() + 1 == lane));
        if (isPart && !(lane == parts.back() && section.size() > 1 && kindOfHeader(nameOf(lane)) > HeaderValue::Depth &&
                        addsUp(lane, section))) {
            section.push_back(lane);
        } else if (isPart || (isNext && goesByName && isCalled(lane)) || addsUp(lane, parts) ||
                   (isNext && addsUp(lane, section))) {
            totals.push_back(lane);
            section.clear();
        }
    }
    return totals;
}

std::optional<HeaderSample::Split> HeaderSample::splitOf(const Lanes& lanes, Parts parts) const
{
    // A value or a name that only one lane has makes no group, and dropping it may leave another alone.
    QHash<QString, int> values;
    QHash<QString, Lanes> names;
    for (bool hasDropped = true; std::exchange(hasDropped, false);) {
        values.clear();
        names.clear();
        for (size_t i = 0; i < parts.size(); ++i) {
            if (!parts[i].second.isEmpty()) {
                ++values[parts[i].first];
                names[parts[i].second.toLower()].push_back(lanes[i]);
            }
        }
        for (auto& [value, name] : parts) {
            if (!name.isEmpty() &&
                (names[name.toLower()].size() < 2 || (values[value] < 2 && kindOfHeader(value) > HeaderValue::Depth))) {
                name.clear();
                hasDropped = true;
            }
        }
    }
    if (names.size() < 2 || values.size() < 2)
        return std::nullopt;
    Split split;
    for (size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].second.isEmpty())
            continue;
        split.across.lanes.push_back(lanes[i]);
        split.across.names << parts[i].second;
        split.values << parts[i].first;
    }
    split.across.names.removeDuplicates();
    split.values.removeDuplicates();
    split.completeness = std::min(1.0, static_cast<double>(split.across.lanes.size()) /
                                           static_cast<double>(values.size() * names.size()));
    for (const Lanes& same : names)
        split.likeness += likenessOf(same) / static_cast<double>(names.size());
    std::vector<HeaderValue> kinds;
    std::ranges::transform(split.values, std::back_inserter(kinds), kindOfHeader);
    std::ranges::sort(kinds);
    split.kind = kinds[kinds.size() * 2 / 3];
    split.hasNumberedValues =
        std::ranges::count_if(split.values,
                              [](const QString& value) { return value.isEmpty() || value.back().isDigit(); }) *
            3 >
        split.values.size() * 2;
    return split.completeness < 0.55 ? std::nullopt : std::optional(split);
}

std::vector<HeaderSample::Split> HeaderSample::splitsOf(const Lanes& lanes) const
{
    using Cutter = std::function<std::pair<QString, QString>(const std::vector<HeaderCell>&)>;
    // Each way to cut a header in two, with the line that has the names.
    std::vector<std::pair<int, Cutter>> ways;
    const auto splitBy = [&](int namesLine, const Cutter& partsOf) {
        Parts parts;
        for (const int64_t lane : lanes)
            parts.push_back(partsOf(m_cells[lane - m_firstLane]));
        // The first of several groups may have no number: `Name`, `Name.1`.
        for (size_t i = 0; namesLine == 0 && i < parts.size() && parts.size() < 500; ++i)
            for (size_t other = 0; other < parts.size() && parts[i].second.isEmpty(); ++other)
                if (parts[other].second.endsWith('*') && parts[other].first.size() == 1 &&
                    parts[other].first.front().isDigit() && parts[other].second.startsWith(nameOf(lanes[i])) &&
                    nameOfPattern(parts[other].second) == nameOf(lanes[i]))
                    parts[i] = {QString(), parts[other].second};
        std::optional<Split> split = splitOf(lanes, std::move(parts));
        if (split) {
            split->across.namesLine = namesLine;
            split->across.names = namesLine == 0 ? split->across.names : QStringList();
        }
        return split;
    };
    const int lineCount = m_cells.empty() ? 0 : static_cast<int>(m_cells.front().size());
    for (int line = lineCount; line > 0 && lineCount > 1; --line) {
        ways.emplace_back(line, [line](const std::vector<HeaderCell>& cells) {
            QStringList others;
            for (const HeaderCell& cell : cells)
                others << (&cell == &cells[line - 1] ? QString() : cell.text);
            const QString value = others.join(' ').trimmed();
            return std::pair(value, value.isEmpty() || kindOfHeader(cells[line - 1].text) < HeaderValue::Number
                                        ? QString()
                                        : cells[line - 1].text);
        });
    }
    if (lineCount > 0) {
        ways.emplace_back(0, [](const std::vector<HeaderCell>& cells) {
            const auto [start, length] = valueInHeader(cells.back().text);
            return partsAround(cells.back().text, start, length);
        });
    }
    for (size_t i = 0; i < valuePatterns().size() && lineCount == 1; ++i) {
        ways.emplace_back(0, [i, last = QString(), isName = false](const std::vector<HeaderCell>& cells) mutable {
            const QRegularExpressionMatch match = valuePatterns()[i].match(cells.back().text);
            const auto parts = match.hasMatch()
                                   ? partsAround(cells.back().text, match.capturedStart(1), match.capturedLength(1))
                                   : std::pair<QString, QString>();
            // A name is no date or number.
            if (std::exchange(last, parts.second) != parts.second)
                isName = !last.isEmpty() && kindOfHeader(nameOfPattern(last)) == HeaderValue::None;
            return isName ? parts : std::pair<QString, QString>();
        });
    }
    std::vector<std::optional<Split>> found(ways.size());
    forEachOfMany(ways.size(), lanes.size(), [&](size_t i) { found[i] = splitBy(ways[i].first, ways[i].second); });
    std::vector<Split> splits;
    for (std::optional<Split>& split : found)
        if (split)
            splits.push_back(std::move(*split));
    std::ranges::stable_sort(splits, std::greater(), [](const Split& split) {
        const double names = static_cast<double>(split.across.lanes.size()) / static_cast<double>(split.values.size());
        return static_cast<double>(split.across.lanes.size()) * split.completeness *
               (1 +
                (split.kind < HeaderValue::Number ? 0.6
                 : split.hasNumberedValues        ? 0.3
                                                  : 0) +
                0.2 * split.likeness + (static_cast<double>(split.values.size()) > names ? 0.05 : 0));
    });
    return splits;
}

void HeaderSample::findNames(Across& across) const
{
    const std::vector<Split> splits = splitsOf(across.lanes);
    if (!splits.empty() && splits.front().across.lanes.size() * 3 >= across.lanes.size() * 2) {
        across.names = splits.front().across.names;
        across.namesLine = splits.front().across.namesLine;
        return;
    }
    // One text over all the lanes says what the values are.
    const std::vector<HeaderCell>& first = m_cells[across.lanes.front() - m_firstLane];
    for (size_t line = 0; line < first.size() && first.size() > 1; ++line) {
        const auto isSame = [&](int64_t lane) { return m_cells[lane - m_firstLane][line].text == first[line].text; };
        if (!first[line].text.isEmpty() && kindOfHeader(first[line].text) == HeaderValue::None &&
            std::ranges::all_of(across.lanes, isSame))
            across.namesLine = static_cast<int>(line) + 1;
    }
}

} // namespace cupel
