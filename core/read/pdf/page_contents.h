#pragma once

#include "core/read/pdf/fields.h"
#include "core/read/pdf/page_hints.h"
#include "core/read/pdf/page_text.h"

namespace cupel::pdf {

/// A line that is in no table: fields, a title or a sentence.
struct LooseLine {
    QRectF box;
    double size = 0;
    QString text;
    std::vector<PrintedField> fields;
    /// It has cells and numbers, as a table's row would.
    bool looksLikeRow = false;
};

struct PageContents {
    int page = 0;
    /// Both from the top.
    std::vector<PrintedTable> tables;
    std::vector<LooseLine> lines;
};

/// `before` is the last table of the page before, if it has one.
PageContents contentsOf(TidyPage& page, const PageHints& hints, const PrintedTable* before);

} // namespace cupel::pdf
