#include "core/read/shape/sheet_lines.h"

#include "core/base/text.h"

namespace cupel {

std::string_view labelIn(std::string_view cell)
{
    constexpr size_t longest = 60;
    const size_t colon = cell.substr(0, longest).find(':');
    if (colon == std::string_view::npos || colon == 0)
        return {};
    const char next = colon + 1 < cell.size() ? cell[colon + 1] : ' ';
    const bool hasLetter =
        std::ranges::any_of(cell.substr(0, colon), [](char c) { return isLetter(c) || (c & 0x80) != 0; });
    // Not 10:30, pH 1:5, C:N or an address.
    const bool isJoined = next != ' ' && (isDigit(cell[colon - 1]) || colon < 3 || next == '/');
    return hasLetter && !isJoined ? trimmed(cell.substr(0, colon)) : std::string_view();
}

std::string_view SheetLines::at(int64_t line, int64_t lane) const
{
    return trimmed(m_sheet.cell(m_layout.cellAt(line, lane)));
}

int64_t SheetLines::nextFilled(int64_t line, int64_t first, int64_t end) const
{
    if (!m_layout.isTransposed && (line >= m_sheet.grid.rowCount || m_sheet.grid.isIdle(line)))
        return end;
    while (first < end && at(line, first).empty())
        ++first;
    return std::min(first, end);
}

std::vector<LabelledCell> SheetLines::labelledCells(int64_t line, int64_t first, int64_t end,
                                                    std::span<const std::string> bareLabels) const
{
    const auto labelAt = [&](int64_t lane) {
        const std::string_view text = at(line, lane);
        const bool isBare =
            std::ranges::any_of(bareLabels, [&](const std::string& label) { return equalsIgnoringCase(label, text); });
        return isBare ? text : labelIn(text);
    };
    std::vector<LabelledCell> cells;
    for (int64_t lane = nextFilled(line, first, end); lane < end; lane = nextFilled(line, lane + 1, end)) {
        LabelledCell& cell = cells.emplace_back(LabelledCell{std::string(labelAt(lane)), {line, lane}});
        if (const std::string_view text = at(line, lane);
            cell.label.empty() || (text.size() > cell.label.size() && !text.ends_with(':')))
            continue;
        // A label with nothing after it stands for an empty value.
        if (const int64_t next = nextFilled(line, lane + 1, end); next < end && labelAt(next).empty())
            lane = cell.value.lane = next;
        else if (at(line, lane).size() == cell.label.size())
            cell.value = {};
    }
    return cells;
}

} // namespace cupel
