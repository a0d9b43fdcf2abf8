#pragma once

#include "core/read/options.h"

namespace cupel {

struct ShapeProposal {
    /// In a steward's words.
    QString summary;
    /// It is very likely right, and the table as it stands very likely wrong.
    bool isConfident = false;
    /// They spell it out, with the place of its header.
    OptionText options;
};

/// Up to three, the best first, and then "as it is" if the table seems tidy and that is not among them. They come from
/// the table's first lines, whatever shape it has now.
std::vector<ShapeProposal> proposeShapes(const SheetView& sheet, const Layout& table, bool alwaysHasAsItIs = false);

/// The summary of a shape that the table very likely has, unless it has that or a steward has chosen; or nothing.
QString likelyShapeOf(const SheetView& sheet, const Layout& table);

/// The table in that shape, with its fields and its long form, and then the tables that follow it.
Result<std::vector<Layout>> layoutsInShape(const SheetView& sheet, const Layout& table, const ShapeProposal& proposal);

/// The same for the proposal with this number, from 1.
Result<std::vector<Layout>> layoutsInShape(const SheetView& sheet, const Layout& table, int number);

/// The sheet's tables, the first of them in the shape whose number the options may give.
Result<std::vector<Layout>> layoutsByOptions(const SheetView& sheet, const LayoutOptions& options);

} // namespace cupel
