#include "core/read/layout/totals.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/body.h"
#include "core/read/layout/sums.h"

#include <map>
#include <set>

namespace cupel {

namespace {

/// Of one lane: since the last total, and from the top.
struct RunningSums {
    LaneSum section;
    LaneSum all;
    /// With what is charged on top of the records, such as tax.
    LaneSum charged;

    void add(std::string_view cell)
    {
        LaneSum read;
        read.add(cell);
        for (LaneSum* sum : {&section, &all, &charged})
            sum->add(read);
    }
};

bool hasTotalLabel(const Line& line)
{
    for (size_t lane = 0; lane < line.cells.size(); ++lane)
        if (line.kinds[lane] == CellKind::Word && hasTotalWord(line.cells[lane]))
            return true;
    return false;
}

/// So many digits of a sum are no chance.
constexpr int telling = 4;

/// Judges lines by the records around them.
class TotalJudge {
public:
    explicit TotalJudge(Lines body) : m_isUsual(body.front().cells.size())
    {
        std::vector<Line> top(body.begin(), body.begin() + std::min(std::ssize(body), sampledLines));
        if (!std::ranges::all_of(top, hasTotalLabel))
            std::erase_if(top, hasTotalLabel);
        for (size_t lane = 0; lane < m_isUsual.size(); ++lane) {
            const auto isFilled = [&](const Line& line) { return !line.cells[lane].empty(); };
            const auto isFigure = [&](const Line& line) {
                return line.kinds[lane] != CellKind::Word && isAmount(line.cells[lane]);
            };
            m_isUsual[lane] = std::ranges::count_if(top, isFilled) * 3 >= std::ssize(top) * 2 && isFilled(top.front());
            m_isCommon.push_back(std::ranges::count_if(top, isFilled) * 3 > std::ssize(top) && isFilled(top.front()));
            m_isFigure.push_back(std::ranges::count_if(top, isFigure) * 2 > std::ranges::count_if(top, isFilled));
        }
    }

    bool isFigure(size_t lane) const { return m_isFigure[lane]; }

    /// Whether it leaves empty a lane that says what a record is: one of words or dates that records fill.
    /// The first lane says so too, though it may only count the records.
    bool isSparse(const Line& line) const
    {
        return describingLanes(line, false) > 0 ||
               (m_isUsual[0] && line.cells[0].empty() && line.count(CellKind::Word) > 0 &&
                (isPlainTotal(line) || !hasTotalLabel(line)));
    }

    /// Where groups are small, their totals leave a lane empty so often that it does not count as usual.
    bool hasGap(const Line& line) const
    {
        for (size_t lane = 0; lane < m_isCommon.size(); ++lane)
            if (m_isCommon[lane] && !m_isFigure[lane] && line.cells[lane].empty())
                return true;
        return false;
    }

    /// A line like the `last` total may be that of a single record.
    bool isTotal(const Line& line, const std::vector<RunningSums>& sums, bool isLast, const Line* last) const
    {
        const int64_t leastRecords =
            last && last->kinds == line.kinds && (hasGap(line) || (hasTotalLabel(line) && hasTotalLabel(*last))) ? 1
                                                                                                                 : 2;
        int evidence = 0;
        int figures = 0;
        int means = 0;
        bool isUnmistakable = false;
        for (size_t lane = 0; lane < sums.size(); ++lane) {
            const std::string& cell = line.cells[lane];
            if (!m_isFigure[lane] || !isAmount(cell))
                continue;
            ++figures;
            means += sums[lane].all.hasMean(cell) ? 1 : 0;
            const auto isIts = [&](const LaneSum& sum) {
                return sum.count() >= leastRecords && (sum.equals(cell, false) || (isLast && sum.isNear(cell)));
            };
            isUnmistakable |= isLast && sums[lane].all.count() > 2 && significantDigitsOf(cell).size() > telling &&
                              sums[lane].all.equals(cell, false);
            if (isIts(sums[lane].section) || isIts(sums[lane].all))
                evidence += std::min(telling, amountIn(cell, '.').value_or(Amount{.digits = telling}).digits);
        }
        static const QRegularExpression mean = WordList("means").pattern("^%1:?$");
        if (figures == 0)
            return false;
        if (isUnmistakable || (means > 0 && toQString(line.label()).contains(mean)))
            return true;
        const bool isLabelled = hasTotalLabel(line);
        if (isSparse(line))
            return evidence > 1 || (isLabelled && (isLast || evidence > 0 || describingLanes(line, true) <= 1)) ||
                   (isLast && describingLanes(line, true) == 0 && line.filled == figures &&
                    figures < std::ranges::count(m_isUsual, true) - 1);
        const bool isLikeOthers = std::ranges::any_of(line.label(), isDigit);
        // The more records, the less likely that one is as large as all the others.
        const int64_t records = sums[line.cells.size() - 1].all.count();
        // "Total nitrogen" may have the sum of two small numbers by chance.
        const bool isNoChance = !toQString(line.label()).startsWith("total ", Qt::CaseInsensitive) || evidence > 2 ||
                                records > 2 || leastRecords == 1;
        return (isLabelled && evidence > 0 && isNoChance && line.count(CellKind::Word) == 1) ||
               (hasGap(line) && evidence >= (leastRecords == 1 ? 2 : telling - 1)) ||
               (!isLikeOthers && evidence >= (isLast && records > 3 ? telling - 1 : telling) &&
                (isLast ? records != 2 : records > 2));
    }

private:
    static constexpr ptrdiff_t sampledLines = 30;

    int describingLanes(const Line& line, bool areFilled) const
    {
        int count = 0;
        for (size_t lane = 0; lane < m_isUsual.size(); ++lane)
            count += m_isUsual[lane] && !m_isFigure[lane] && line.cells[lane].empty() != areFilled ? 1 : 0;
        return count;
    }

    std::vector<bool> m_isUsual;
    std::vector<bool> m_isCommon;
    std::vector<bool> m_isFigure;
};

/// Adds the records from `first` up to `end`.
void addUp(const SheetView& sheet, const Layout& layout, int64_t lane, int64_t first, int64_t end, RunningSums& sums,
           const Bitmap* recordLines = nullptr)
{
    for (int64_t line = first; line < end; ++line)
        if (recordLines ? recordLines->test(line) : line != layout.unitLine && !layout.isLeftOut(line))
            sums.add(sheet.cell(layout.cellAt(line, lane)));
}

/// The line, wherever it stands, that has the sums of all the other records; or null. Sorting puts a total anywhere.
const Line* totalAmong(Lines body, const TotalJudge& judge, const Layout& layout)
{
    std::map<const Line*, std::pair<int, int>> lanesAndDigits;
    int figures = 0;
    for (size_t lane = 0; lane < body.front().cells.size(); ++lane) {
        const auto sizeOf = [&](const Line& line) {
            return layout.isLeftOut(line.index) ? 0 : amountIn(line.cells[lane], '.').value_or(Amount()).value;
        };
        if (!judge.isFigure(lane))
            continue;
        ++figures;
        for (const Line* candidate : std::set{&body.front(), &*std::ranges::max_element(body, {}, sizeOf)}) {
            LaneSum sum;
            for (const Line& line : body)
                if (&line != candidate && !layout.isLeftOut(line.index))
                    sum.add(line.cells[lane]);
            const std::string& cell = candidate->cells[lane];
            if (sum.count() <= 2 || !(sum.equals(cell, false) || (candidate == &body.front() && sum.isNear(cell))))
                continue;
            ++lanesAndDigits[candidate].first;
            lanesAndDigits[candidate].second += amountIn(cell, '.').value_or(Amount{.digits = telling}).digits;
        }
    }
    for (const auto& [line, evidence] : lanesAndDigits) {
        if (int64_t{evidence.first} * 2 >= std::min<int64_t>(figures, std::ranges::count_if(line->cells, isAmount)) &&
            evidence.second >= (hasTotalLabel(*line) ? 1 : telling) && std::ranges::none_of(line->label(), isDigit))
            return line;
    }
    return nullptr;
}

/// A list whose every record is in a group, with the sum after each group and the sum of all at its end, needs no
/// labels to say so. Nor does it need that last sum, with three groups or more.
void leaveOutSumsOfGroups(Lines body, const TotalJudge& judge, Layout& layout)
{
    size_t lane = 0;
    while (lane + 1 < body.front().cells.size() && (lane == 0 || !judge.isFigure(lane)))
        ++lane;
    RunningSums sums;
    std::vector<int64_t> totals;
    bool endsWithAll = false;
    for (const Line& line : body) {
        const std::string& cell = line.cells[lane];
        if (layout.isLeftOut(line.index) || !isAmount(cell) || amountIn(cell, '.').value_or(Amount()).value == 0)
            continue;
        endsWithAll = sums.section.count() == 0 && totals.size() > 1 && sums.all.equals(cell, false);
        if (endsWithAll || (sums.section.count() > 1 && sums.section.equals(cell, false))) {
            totals.push_back(line.index);
            sums.section = {};
        } else {
            sums.add(cell);
        }
    }
    const auto isUneven = [&](int64_t total) {
        return significantDigitsOf(std::ranges::find(body, total, &Line::index)->cells[lane]).size() > 1;
    };
    if (sums.section.count() == 0 && totals.size() > 2 && (endsWithAll || std::ranges::all_of(totals, isUneven)))
        for (const int64_t line : totals)
            layout.setLeftOut(line, true);
}

/// Tax or carriage, between a subtotal and the total that ends a table.
void leaveOutCharges(Lines tail, const TotalJudge& judge, Layout& layout)
{
    constexpr int64_t mostCharges = 3;
    const auto isLeftOut = [&](const Line& line) { return layout.isLeftOut(line.index); };
    int64_t end = std::ssize(tail);
    while (end > 0 && isLeftOut(tail[end - 1]))
        --end;
    int64_t first = end;
    while (first > 0 && !isLeftOut(tail[first - 1]) && judge.isSparse(tail[first - 1]))
        --first;
    if (first == end || end - first > mostCharges || !layout.isLeftOut(tail[first].index - 1) ||
        !layout.isLeftOut(tail[end - 1].index + 1))
        return;
    for (const Line& line : tail.subspan(first, end - first))
        layout.setLeftOut(line.index, true);
}

} // namespace

void leaveOutTotals(const SheetView& sheet, Lines body, Lines tail, Layout& layout)
{
    if (body.size() < 3 || tail.empty() || layout.longForm.isSet())
        return;
    constexpr int64_t mostLinesAfterTotal = 5;
    const TotalJudge judge(body);
    const auto isSuspect = [&](const Line& line) {
        return line.index == tail.back().index || judge.isSparse(line) || judge.hasGap(line) || hasTotalLabel(line) ||
               (line.index + mostLinesAfterTotal >= tail.back().index && std::ranges::none_of(line.label(), isDigit) &&
                std::ranges::none_of(body, [&](const Line& other) {
                    return other.index < line.index && other.label() == line.label();
                }));
    };
    std::vector<RunningSums> sums(body.front().cells.size());
    int64_t summedTo = body.front().index;
    const Line* lastTotal = nullptr;
    const auto judgeLine = [&](const Line& line) {
        if (line.index < summedTo || line.count(CellKind::Value) + line.count(CellKind::Year) == 0 || !isSuspect(line))
            return;
        for (size_t lane = 0; lane < sums.size(); ++lane)
            if (judge.isFigure(lane))
                addUp(sheet, layout, layout.firstLane + static_cast<int64_t>(lane), summedTo, line.index, sums[lane]);
        summedTo = line.index;
        if (!layout.isLeftOut(line.index) && !judge.isTotal(line, sums, line.index == tail.back().index, lastTotal))
            return;
        layout.setLeftOut(line.index, true);
        lastTotal = &line;
        for (RunningSums& own : sums)
            own.section = {};
    };
    // Past the sample, a line is worth a pass over the whole table only if it looks unlike a record.
    const int64_t sampleEnd = body.front().index + sampleSize(sheet, layout);
    const auto judgeIfCheap = [&](const Line& line) {
        if (line.index < sampleEnd || judge.isSparse(line) || hasTotalLabel(line))
            judgeLine(line);
    };
    std::ranges::for_each(body, judgeIfCheap);
    if (tail.back().index > body.back().index)
        judgeIfCheap(tail.back());
    else if (const Line* total = tail.back().index < sampleEnd ? totalAmong(body, judge, layout) : nullptr)
        layout.setLeftOut(total->index, true);
    if (tail.back().index == body.back().index && tail.back().index < sampleEnd)
        leaveOutSumsOfGroups(body, judge, layout);
    leaveOutCharges(tail, judge, layout);
}

std::vector<TotalCheck> checkTotals(const SheetView& sheet, const Layout& layout, const Bitmap* recordLines)
{
    static const QRegularExpression statistic = WordList("statistics").pattern("^%1:?$");
    static const QRegularExpression mean = WordList("means").pattern(R"(\b%1)");
    std::vector<Line> totals;
    for (const int64_t index : layout.leftOut)
        for (Line& line :
             index < layout.firstRecordLine() ? std::vector<Line>() : readLines(sheet, layout, index, index + 1))
            if (std::ranges::any_of(line.cells, isAmount) &&
                (hasTotalLabel(line) || !(toQString(line.label()).contains(statistic) || isStatistic(line))))
                totals.push_back(std::move(line));
    std::vector<TotalCheck> checks;
    for (size_t lane = 0; !totals.empty() && lane < totals.front().cells.size(); ++lane) {
        if (std::ranges::none_of(totals, [&](const Line& line) { return isAmount(line.cells[lane]); }))
            continue;
        RunningSums sums;
        std::optional<RunningSums> whole;
        int64_t summedTo = layout.firstRecordLine();
        for (const Line& line : totals) {
            const int64_t place = layout.firstLane + static_cast<int64_t>(lane);
            addUp(sheet, layout, place, std::exchange(summedTo, line.index), line.index, sums, recordLines);
            const std::string& cell = line.cells[lane];
            const bool agrees =
                sums.section.equals(cell, true) || sums.all.equals(cell, true) || sums.charged.equals(cell, true);
            if (!agrees && isAmount(cell) && !whole)
                addUp(sheet, layout, place, layout.firstRecordLine(), sheet.endLine(layout), whole.emplace(),
                      recordLines);
            if (!agrees && isAmount(cell) && whole && whole->all.equals(cell, true)) {
                checks.push_back({layout.cellAt(line.index, place), toQString(cell), whole->all.text(), true, place});
                continue;
            }
            if (sums.all.count() == 0)
                continue;
            // Without a label or figures that add up, it is some other line that a steward has left out.
            const bool claimsToBe = hasTotalLabel(line) || std::ranges::count_if(line.cells, isAmount) == line.filled;
            const bool isMean =
                sums.all.hasMean(cell) || (sums.all.isMean(cell) && toQString(line.label()).contains(mean));
            if (isAmount(cell) && (agrees || (claimsToBe && !isMean)))
                checks.push_back(
                    {layout.cellAt(line.index, place), toQString(cell),
                     (sums.section.count() > 0 && &line != &totals.back() ? sums.section : sums.all).text(), agrees,
                     place, sums.section.count() < sums.all.count() && sums.section.equals(cell, true)});
            if (agrees || claimsToBe)
                sums.section = {};
            else
                sums.charged.add(cell);
        }
    }
    return checks;
}

} // namespace cupel
