#pragma once

#include "core/read/pdf/printed_lines.h"
#include <optional>

namespace cupel::pdf {

struct PrintedCell {
    int row = 0;
    int column = 0;
    int rows = 1;
    int columns = 1;
    QString text;
    QRectF box;
};

/// A table, or as much of one as is on one page.
struct PrintedTable {
    QRectF box;
    /// What the text of each column takes up.
    std::vector<Stretch> columns;
    int headerRows = 0;
    int rowCount = 0;
    /// Those that hold something, row by row.
    std::vector<PrintedCell> cells;
};

/// The lines that make a table.
struct TableArea {
    PrintedLines lines;
    QRectF box;
    /// Where upright rules or a steward part its columns, from the left.
    std::vector<double> edges;
    bool areEdgesGiven = false;
    /// Those of the table that it goes on from, if it has no header of its own.
    std::vector<Stretch> inheritedColumns;
};

/// Every word of the area is in one of its cells.
PrintedTable tableIn(TableArea area, const PageRules& rules);

/// A scale that runs down one side in even steps, with little beside it, is a chart's.
bool looksLikeChart(const PrintedTable& table);

/// Adds the next line of a cell.
void appendLine(PrintedCell& cell, const QString& text, const QRectF& box);

} // namespace cupel::pdf
