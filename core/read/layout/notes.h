#pragma once

#include "core/read/layout/lines.h"

namespace cupel {

/// A line of words that is no record: a title, a footnote or a remark.
struct Note {
    CellPosition cell;
    QString text;
    /// It is about the whole table only if it is not.
    bool isAmongRecords = false;
};

/// Those above the header, up to any other table, the comments on the header, and the lines that the layout leaves out.
std::vector<Note> notesOf(const SheetView& sheet, const Layout& layout);

/// The line that gives each lane's detection limit, if the layout leaves out just one such, or has it over the header.
std::optional<Line> lineOfLimits(const SheetView& sheet, const Layout& layout);

} // namespace cupel
