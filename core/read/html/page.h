#pragma once

#include "core/base/text_column.h"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

// What a web page shows, as far as it bears on its tables.
namespace cupel {

struct HtmlTable;

/// Some lines of text, or a table.
struct HtmlBlock {
    std::string text;
    bool isHeading = false;
    std::shared_ptr<const HtmlTable> table;
};

using HtmlBlocks = std::vector<HtmlBlock>;

struct HtmlCell {
    uint16_t columnSpan = 1;
    /// 0 reaches to the end of the row's group.
    uint16_t rowSpan = 1;
    bool isMerged = true;
    bool isHeader = false;
    /// It takes no room, so a browser moves the cells after it to the left.
    bool isHidden = false;
    bool isShownScaled = false;
};

struct HtmlRow {
    size_t firstCell = 0;
    size_t endCell = 0;
    /// Rows of one `thead`, `tbody` or `tfoot` have the same.
    int group = 0;
    /// More than 1 for a run of empty rows.
    int height = 1;
    bool isHidden = false;
};

struct HtmlTable {
    std::string caption;
    /// In the order in which they are shown.
    std::vector<HtmlRow> rows;
    std::vector<HtmlCell> cells;
    /// Of each cell, with that of any table in it that is not one of data.
    TextColumn texts;
    /// By cell.
    std::map<size_t, std::string> comments;
    /// All that is in each cell that has a table in it.
    std::map<size_t, HtmlBlocks> contents;
    /// The first and the count of each run.
    std::vector<std::pair<int64_t, int64_t>> hiddenColumns;
    bool isHidden = false;
    /// It holds records, and does not merely lay out text or other tables.
    bool isData = false;
};

/// Decides `isData`, by the rules in docs/web-pages.md.
bool holdsRecords(const HtmlTable& table);

} // namespace cupel
