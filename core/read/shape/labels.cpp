#include "core/read/shape/labels.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/header.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/sheet_lines.h"

#include <set>

namespace cupel {
namespace {

/// The merges that run down several lines, by their first lane and line, with the line at which they end.
using MergeEnds = std::map<std::pair<int64_t, int64_t>, int64_t>;

MergeEnds mergesDown(const SheetView& sheet, const Layout& layout)
{
    MergeEnds ends;
    for (const Area& area : sheet.grid.merges) {
        Layout merge{.isTransposed = layout.isTransposed};
        merge.setArea(area);
        if (merge.endLine - merge.firstLine > 1 && merge.firstLine >= layout.firstRecordLine() &&
            merge.firstLine < layout.endLine && merge.firstLane >= layout.firstLane && merge.firstLane < layout.endLane)
            ends[{merge.firstLane, merge.firstLine}] = merge.endLine;
    }
    return ends;
}

class LabelFiller {
public:
    LabelFiller(const SheetView& sheet, const Layout& layout, const Arrangement& arrangement)
        : m_lines(sheet, layout), m_layout(layout), m_arrangement(arrangement), m_merges(mergesDown(sheet, layout)),
          m_endLane(sheet.endLane(layout))
    {
    }

    /// `outerStarts` are the rows that have a new label in a lane further out; this lane's are added.
    CellPath pathOf(int64_t lane, const Bitmap& sectionStarts, std::vector<Bitmap>& outerStarts) const
    {
        const int64_t offset = lane - m_layout.firstLane;
        const CellPath& rows = m_arrangement.paths[Arrangement::rowPath];
        Bitmap written;
        rows.forEach([&](Spot start, int64_t row, int64_t) {
            if (const std::string_view text = m_lines.at(start.line, start.lane + offset);
                !text.empty() && !isDitto(text))
                written.set(row);
            return true;
        });
        // A label that is mostly written anew with an outer one belongs to it, and does not outlast it.
        Bitmap stops = sectionStarts;
        for (const Bitmap& outer : outerStarts)
            if ((outer - written).count() * 3 <= outer.count() || outer.count() == 2)
                stops |= outer;
        const bool isFilled = std::ranges::binary_search(m_layout.shape.filledLanes, lane);
        CellPath path;
        Spot label;
        int64_t lastLine = m_layout.firstRecordLine() - 1;
        rows.forEach([&](Spot start, int64_t row, int64_t) {
            const Spot own{start.line, start.lane + offset};
            if (stops.test(row))
                label = {};
            for (int64_t line = std::exchange(lastLine, own.line) + 1; isFilled && line < own.line; ++line)
                label = isLabelOfLeftOut({line, own.lane}) ? Spot{line, own.lane}
                        : closes(line, label)              ? Spot()
                                                           : label;
            if (written.test(row))
                label = own;
            const Spot merged = written.test(row) ? Spot() : mergeOver(own);
            path.set(row, merged.exists() ? merged : isFilled && label.exists() ? label : own);
            return true;
        });
        outerStarts.push_back(std::move(written));
        return path;
    }

private:
    Spot mergeOver(Spot spot) const
    {
        const auto after = m_merges.upper_bound({spot.lane, spot.line});
        if (after == m_merges.begin())
            return {};
        const auto& [start, endLine] = *std::prev(after);
        return start.first == spot.lane && spot.line < endLine ? Spot{start.second, spot.lane} : Spot();
    }

    /// Whether the line has the label's own total, or the last or grand one of the table.
    bool closes(int64_t line, Spot label) const
    {
        if (!label.exists() || !m_layout.isLeftOut(line))
            return false;
        const int64_t first = m_lines.nextFilled(line, m_layout.firstLane, m_endLane);
        const QString text = toQString(m_lines.at(line, first));
        return first <= label.lane && hasTotalWord(text.toStdString()) &&
               (text.contains(toQString(m_lines.at(label)), Qt::CaseInsensitive) ||
                text.startsWith("grand", Qt::CaseInsensitive) ||
                (line == m_layout.leftOut.back() && !text.startsWith("sub", Qt::CaseInsensitive)));
    }

    /// A record that is left out still says what those under it belong to. A total, a remark or a header does not.
    bool isLabelOfLeftOut(Spot spot) const
    {
        if (!m_layout.isLeftOut(spot.line) || m_lines.nextFilled(spot.line, spot.lane + 1, m_endLane) == m_endLane)
            return false;
        const std::string text(m_lines.at(spot));
        return !text.empty() && !hasTotalWord(text) && text != m_lines.at(m_layout.firstRecordLine() - 1, spot.lane);
    }

    SheetLines m_lines;
    const Layout& m_layout;
    const Arrangement& m_arrangement;
    MergeEnds m_merges;
    int64_t m_endLane;
};

} // namespace

bool holdsLabels(Lines records, size_t lane, const QString& name)
{
    static const QRegularExpression identifying = WordList("identifying names").pattern();
    static const QRegularExpression placing = WordList("names of places").pattern();
    static const QRegularExpression measuring = WordList("names of amounts").pattern();
    int filled = 0;
    int amounts = 0;
    int whole = 0;
    for (const Line& line : records) {
        std::string_view cell = line.cells[lane];
        filled += cell.empty() || line.kinds[lane] == CellKind::Placeholder ? 0 : 1;
        cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of("<>= ")));
        if (cell.ends_with('%'))
            cell.remove_suffix(1);
        if (line.kinds[lane] == CellKind::Year || !isAmount(cell) ||
            (std::ranges::count(cell, '.') == 2 && cell.find('.') + 3 >= cell.rfind('.')))
            continue;
        ++amounts;
        whole += std::ranges::all_of(cell.ends_with(".0") ? cell.substr(0, cell.size() - 2) : cell, isDigit) ? 1 : 0;
    }
    const QString words = QString(name).replace('_', ' ').remove('.').trimmed();
    const auto isEmpty = [&](const Line& line) { return line.firstFilled >= lane; };
    return amounts * 2 < filled || words.contains(placing) || words.contains(identifying) ||
           (whole == amounts && !words.contains(measuring) && std::ranges::all_of(records, isEmpty));
}

bool isDitto(std::string_view cell)
{
    static const WordList marks("ditto marks");
    return cell.size() <= 5 && !isDigit(cell.back()) && marks.contains(cell);
}

Lanes lanesOfMergedLabels(const SheetView& sheet, const Layout& layout, Lines records)
{
    const SheetLines lines(sheet, layout);
    std::set<int64_t> merged;
    for (const auto& [start, endLine] : mergesDown(sheet, layout))
        if (!merged.contains(start.first) && !layout.isLeftOut(start.second) &&
            !lines.at(start.second, start.first).empty())
            merged.insert(start.first);
    const QStringList names = merged.empty() ? QStringList() : headerNames(sheet, layout);
    Lanes lanes;
    std::ranges::copy_if(merged, std::back_inserter(lanes), [&](int64_t lane) {
        return holdsLabels(records, lane - layout.firstLane, names.value(lane - layout.firstLane));
    });
    return lanes;
}

std::map<int64_t, CellPath> labelPaths(const SheetView& sheet, const Layout& layout, const Arrangement& arrangement,
                                       const Bitmap& sectionStarts)
{
    Lanes lanes;
    std::ranges::set_union(layout.shape.mergedLanes, layout.shape.filledLanes, std::back_inserter(lanes));
    const LabelFiller filler(sheet, layout, arrangement);
    constexpr size_t mostOuter = 8;
    std::vector<Bitmap> outerStarts;
    std::map<int64_t, CellPath> paths;
    for (const int64_t lane : lanes) {
        if (lane >= layout.firstLane && lane < sheet.endLane(layout))
            paths[lane] = filler.pathOf(lane, sectionStarts, outerStarts);
        outerStarts.resize(std::min(outerStarts.size(), mostOuter));
    }
    return paths;
}

} // namespace cupel
