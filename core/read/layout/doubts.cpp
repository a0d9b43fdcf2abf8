#include "core/read/layout/doubts.h"

#include "core/read/layout/body.h"

namespace cupel {

std::vector<int64_t> doubtfulLines(const SheetView& sheet, const Layout& layout, std::span<const Layout> tables)
{
    constexpr int64_t reach = 60;
    const std::vector<Line> top =
        readLines(sheet, layout, layout.firstLine, layout.firstLine + std::max(1, layout.headerLines));
    if (top.empty())
        return {};
    Layout frame = layout;
    frame.endLine = Area::open;
    const auto isWide = [&](const Line& line) {
        return line.filled * 4 >= top.back().filled * 3 && !line.isLabelled();
    };
    const auto hasValues = [](const Line& line) { return line.count(CellKind::Value) > 0; };
    std::vector<int64_t> lines;
    const auto addOutside = [&](int64_t first, int64_t end, int leastCells) {
        for (const Line& line : readLines(sheet, frame, first, end)) {
            const CellPosition cell =
                layout.cellAt(line.index, layout.firstLane + static_cast<int64_t>(line.firstFilled));
            const bool isTaken =
                std::ranges::any_of(tables, [&](const Layout& table) { return table.area().contains(cell); });
            if (!isTaken && line.filled >= leastCells && isWide(line) && hasValues(line))
                lines.push_back(line.index);
        }
    };
    // Two cells above a table are mostly a label and its value.
    addOutside(std::max<int64_t>(0, layout.firstLine - reach), layout.firstLine, 3);
    for (const int64_t index : layout.leftOut)
        for (const Line& line : readLines(sheet, layout, index, index + 1))
            if (!isPlainTotal(line) && line.cells != top.front().cells && !line.isLabelled() &&
                (hasValues(line) || (line.filled > 2 && isWide(line))))
                lines.push_back(index);
    addOutside(layout.endLine, layout.endLine + reach, 2);
    return lines;
}

} // namespace cupel
