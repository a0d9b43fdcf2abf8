#pragma once

#include "core/read/html/page_sheets.h"
#include "core/read/workbook/sheet_writer.h"

namespace cupel {

/// Gives each cell and line of a page's sheets its row and column.
class SheetPlacer {
public:
    explicit SheetPlacer(SheetWriter& writer) : m_writer(writer) {}

    Status write(const HtmlSheet& sheet);

private:
    Status writeLines(std::string_view text);
    Status writeTable(const HtmlTable& table);
    /// Calls `use` with each cell that has a place, and the area that it merges; and `endRow` after each row.
    template <class Use, class EndRow>
    Status place(const HtmlTable& table, bool placesHidden, Use use, EndRow endRow);
    Status writeCell(const HtmlTable& table, size_t cell, const Area& area);

    SheetWriter& m_writer;
    int64_t m_row = 0;
    int64_t m_spannedCells = 0;
};

} // namespace cupel
