#include "core/read/pdf/printed_table.h"
#include "core/read/pdf/headers.h"
#include "core/read/pdf/rows.h"
#include <algorithm>

namespace cupel::pdf {
void appendLine(PrintedCell& cell, const QString& text, const QRectF& box)
{
    const bool isBroken = cell.text.size() > 1 && (cell.text.endsWith('-') || cell.text.endsWith('/')) &&
                          cell.text[cell.text.size() - 2].isLetterOrNumber() && box.center().y() > cell.box.bottom();
    cell.text += (isBroken ? "" : " ") + text;
    cell.box |= box;
}

PrintedTable tableIn(TableArea area, const PageRules& rules)
{
    Stretch across = acrossOf(area.lines.front().box);
    for (const PrintedLine& line : area.lines)
        across.take(acrossOf(line.box));
    const size_t headerLines = area.inheritedColumns.empty() ? headerLinesOf(area.lines, across, rules.level) : 0;
    const PrintedColumns columns(area, headerLines, rules.upright);
    PrintedTable table{.box = area.box, .columns = columns.texts()};
    addHeader(LineSpan(area.lines).first(headerLines), columns, rules.level, table);
    addRecords(LineSpan(area.lines).subspan(headerLines), columns, rules.level, table);
    std::ranges::sort(table.cells, {}, [](const PrintedCell& cell) { return std::pair(cell.row, cell.column); });
    return table;
}

bool looksLikeChart(const PrintedTable& table)
{
    const int last = static_cast<int>(table.columns.size()) - 1;
    for (const int side : {0, last}) {
        std::vector<double> scale;
        for (const PrintedCell& cell : table.cells) {
            bool isNumber = false;
            if (const double number = QString(cell.text).remove(',').remove('%').remove('$').toDouble(&isNumber);
                isNumber && cell.column == side)
                scale.push_back(number);
        }
        bool isEven = scale.size() > 3 || (scale.size() > 1 && scale.back() == 0);
        for (size_t i = 1; i < scale.size() && isEven; ++i)
            isEven = scale[i] < scale[i - 1] && std::abs((scale[i - 1] - scale[i]) / (scale[0] - scale[1]) - 1) < 0.01;
        if (isEven && table.cells.size() * 10 < table.rowCount * table.columns.size() * 7)
            return true;
    }
    return false;
}

} // namespace cupel::pdf
