#include "core/read/shape/forms.h"

#include "core/base/text.h"
#include "core/read/layout/header.h"
#include "core/read/limits.h"
#include "core/read/shape/sheet_lines.h"

#include <map>
#include <unordered_map>

namespace cupel {
namespace {

class FormReader {
public:
    FormReader(const SheetView& sheet, const Layout& layout)
        : m_lines(sheet, layout), m_layout(layout), m_endLine(sheet.endLine(layout)), m_endLane(sheet.endLane(layout))
    {
    }

    Arrangement read()
    {
        if (m_layout.shape.formLines == 0)
            countLoneTexts();
        bool isAfterGap = false;
        for (int64_t line = m_layout.firstLine; line < m_endLine; ++line) {
            const int64_t first = m_lines.nextFilled(line, m_layout.firstLane, m_endLane);
            if (first < m_endLane && !m_layout.isLeftOut(line))
                m_layout.shape.formLines > 0 ? readBareLine(line) : readLine({line, first}, isAfterGap);
            isAfterGap = first == m_endLane;
        }
        for (Entry& entry : m_entries) {
            entry.attribute.placements.front().path = m_form.addPath(std::move(entry.path));
            m_form.attributes.push_back(std::move(entry.attribute));
        }
        return std::move(m_form);
    }

private:
    struct Entry {
        ShapedAttribute attribute;
        CellPath path;
        int64_t lastRow = -1;
    };

    /// A cell alone is a label without a value if it comes again or has a value elsewhere, and otherwise a title.
    void countLoneTexts()
    {
        for (int64_t line = m_layout.firstLine; line < m_endLine; ++line)
            if (const int64_t first = m_lines.nextFilled(line, m_layout.firstLane, m_endLane);
                first < m_endLane && m_lines.nextFilled(line, first + 1, m_endLane) == m_endLane &&
                labelIn(m_lines.at(line, first)).empty())
                ++m_loneCounts[std::string(m_lines.at(line, first))];
        for (int64_t line = m_layout.firstLine; line < m_endLine && !m_loneCounts.empty(); ++line)
            if (const int64_t first = m_lines.nextFilled(line, m_layout.firstLane, m_endLane);
                first < m_endLane && m_lines.nextFilled(line, first + 1, m_endLane) < m_endLane)
                if (const auto lone = m_loneCounts.find(std::string(m_lines.at(line, first)));
                    lone != m_loneCounts.end())
                    ++lone->second;
    }

    void startRound(int64_t line)
    {
        m_form.paths[Arrangement::rowPath].set(m_form.rowCount++, {line, m_layout.firstLane});
        m_lineInRound = 0;
    }

    /// Past the limit of attributes, the rest share one.
    size_t entryFor(const std::string& name)
    {
        const auto [index, isNew] =
            m_indexes.try_emplace(foldCase(name), std::min<size_t>(m_entries.size(), limits::columns));
        if (isNew && index->second == m_entries.size())
            m_entries.push_back({{toQString(name), Belonging::Own, {{.label = name}}}});
        return index->second;
    }

    /// A second value for one label in a round is an attribute of its own: `Phone 2`.
    size_t put(const std::string& name, Spot value)
    {
        size_t index = entryFor(name);
        for (int count = 2; m_entries[index].lastRow == m_form.rowCount - 1 && index < limits::columns; ++count)
            index = entryFor(name + ' ' + std::to_string(count));
        m_entries[index].attribute.placements.front().label = name;
        if (std::exchange(m_entries[index].lastRow, m_form.rowCount - 1) != m_form.rowCount - 1)
            m_entries[index].path.set(m_form.rowCount - 1, value);
        return index;
    }

    void readBareLine(int64_t line)
    {
        if (m_form.rowCount == 0 || m_lineInRound == m_layout.shape.formLines)
            startRound(line);
        ++m_lineInRound;
        for (int64_t lane = m_layout.firstLane; (lane = m_lines.nextFilled(line, lane, m_endLane)) < m_endLane; ++lane)
            put("Line " + std::to_string(m_lineInRound), {line, lane});
    }

    std::vector<LabelledCell> cellsOf(Spot first) const
    {
        const std::string text(m_lines.at(first));
        if (m_labelLane >= 0 && first.lane > m_labelLane)
            return m_lines.labelledCells(first.line, first.lane, m_endLane, {});
        if (const auto lone = m_loneCounts.find(text); lone != m_loneCounts.end() && lone->second == 1)
            return {{"Title", first}};
        if (!labelIn(text).empty())
            return m_lines.labelledCells(first.line, first.lane, m_endLane, {});
        // Its value is in the next lane even when that is empty, so that a unit further on is not taken for it.
        int64_t value = m_valueLane >= 0 ? m_valueLane : m_lines.nextFilled(first.line, first.lane + 1, m_endLane);
        value = value < m_endLane ? value : first.lane + 1;
        std::vector<LabelledCell> cells = m_lines.labelledCells(first.line, value + 1, m_endLane, {});
        cells.insert(cells.begin(), {text, {first.line, value}});
        for (int64_t lane = first.lane + 1; (lane = m_lines.nextFilled(first.line, lane, value)) < value; ++lane)
            cells.push_back({{}, {first.line, lane}});
        return cells;
    }

    void readLine(Spot first, bool isAfterGap)
    {
        const std::vector<LabelledCell> cells = cellsOf(first);
        const std::string& label = cells.front().label;
        if (m_valueLane < 0 && cells.front().value.lane > first.lane && !m_lines.at(cells.front().value).empty()) {
            m_labelLane = first.lane;
            m_valueLane = cells.front().value.lane;
        }
        const size_t index = label.empty() ? m_lastIndex : entryFor(label);
        const bool comesAgain = index < m_entries.size() && m_entries[index].lastRow == m_form.rowCount - 1;
        if (isAfterGap && !m_gapsEndRounds)
            m_gapsEndRounds = index == 0;
        if (m_form.rowCount == 0 || (isAfterGap && m_gapsEndRounds.value_or(false)) ||
            (!label.empty() && (index == 0 || (comesAgain && index != m_lastIndex))))
            startRound(first.line);
        m_lastIndex = index;
        for (const LabelledCell& cell : cells) {
            const bool isUnit =
                cell.label.empty() && &cell != &cells.front() && looksLikeUnit(std::string(m_lines.at(cell.value)));
            m_lastLabel = cell.label.empty() ? m_lastLabel : cell.label;
            const size_t own = put(isUnit ? m_lastLabel + " unit" : m_lastLabel, cell.value);
            if (isUnit) {
                m_entries[own].attribute.belonging = Belonging::Unit;
                m_entries[entryFor(m_lastLabel)].attribute.unitAttribute = static_cast<int>(own);
            }
        }
    }

    SheetLines m_lines;
    const Layout& m_layout;
    int64_t m_endLine;
    int64_t m_endLane;
    Arrangement m_form;
    std::vector<Entry> m_entries;
    std::unordered_map<std::string, size_t> m_indexes;
    std::unordered_map<std::string, int> m_loneCounts;
    int64_t m_labelLane = -1;
    int64_t m_valueLane = -1;
    int m_lineInRound = 0;
    size_t m_lastIndex = 0;
    std::string m_lastLabel;
    /// As the first blank line shows.
    std::optional<bool> m_gapsEndRounds;
};

} // namespace

Arrangement arrangeForm(const SheetView& sheet, const Layout& layout)
{
    return FormReader(sheet, layout).read();
}

std::string formLabelOf(const Line& line)
{
    const std::string_view label = labelIn(line.label());
    return foldCase(label.empty() ? std::string_view(line.label()) : label);
}

std::optional<size_t> startOfForm(Lines lines)
{
    std::map<std::string, std::vector<size_t>> places;
    for (size_t i = 0; i < lines.size(); ++i)
        places[formLabelOf(lines[i])].push_back(i);
    for (size_t i = 0; i < lines.size(); ++i) {
        const std::vector<size_t>& same = places[formLabelOf(lines[i])];
        if (same.size() < 2)
            continue;
        // A title before the second round shows that the first has one too.
        const auto isTitle = [&](const Line& line) {
            return line.filled == 1 && labelIn(line.label()).empty() && places[formLabelOf(line)].size() == 1;
        };
        return i > 0 && isTitle(lines[i - 1]) && isTitle(lines[same[1] - 1]) ? i - 1 : i;
    }
    return std::nullopt;
}

} // namespace cupel
