#include "core/read/html/page.h"

#include <algorithm>

namespace cupel {

bool holdsRecords(const HtmlTable& table)
{
    constexpr size_t mostLabelledRows = 12;
    size_t filledRows = 0;
    size_t wideRows = 0;
    size_t withColons = 0;
    size_t headedPairs = 0;
    bool startsWithHeader = false;
    for (const HtmlRow& row : table.rows) {
        size_t filled = 0;
        size_t headers = 0;
        size_t first = 0;
        for (size_t cell = row.firstCell; cell < row.endCell; ++cell) {
            if (table.texts[cell].empty())
                continue;
            first = filled++ == 0 ? cell : first;
            headers += table.cells[cell].isHeader ? 1 : 0;
        }
        if (filled > 0 && filledRows++ == 0)
            startsWithHeader = headers == filled && (filled > 1 || table.cells[first].columnSpan == 1);
        if (filled < 2)
            continue;
        ++wideRows;
        const std::string_view label = table.texts[first];
        const bool hasColons = label.ends_with(':') || (label.find(": ") != label.npos &&
                                                        table.texts[row.endCell - 1].find(": ") != label.npos);
        withColons += hasColons ? 1 : 0;
        headedPairs += filled == 2 && headers == 1 && table.cells[first].isHeader ? 1 : 0;
    }
    if (wideRows > 0 && (withColons == wideRows || (headedPairs == wideRows && wideRows <= mostLabelledRows)))
        return false;
    if (wideRows > 1 || (startsWithHeader && wideRows > 0))
        return true;
    return table.contents.empty() && filledRows > (startsWithHeader ? 1 : mostLabelledRows);
}

} // namespace cupel
