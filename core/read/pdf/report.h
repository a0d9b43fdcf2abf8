#pragma once

#include "core/read/pdf/page_contents.h"

namespace cupel::pdf {

/// A table on one page, with what the report says of its records.
struct ReportBlock {
    int page = 0;
    const PrintedTable* table = nullptr;
    /// Titles come first, with the nearest last.
    std::vector<PrintedField> fields;
    /// It has the fields of the block before it, and any of its own are rows of the table.
    bool goesOn = false;
};

/// Blocks of one kind: one header, like labels, and like pages.
struct ReportTable {
    /// The heading of the summary or the checks that it is among; otherwise empty.
    QString heading;
    std::vector<ReportBlock> blocks;
    /// Sentences on its pages, each once.
    QStringList notes;
};

/// In the order in which they start. They point into `pages`.
std::vector<ReportTable> tablesOfReport(const std::vector<PageContents>& pages);

} // namespace cupel::pdf
