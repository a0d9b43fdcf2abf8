#pragma once

#include "core/read/layout/lines.h"
#include "core/read/shape/cell_path.h"

namespace cupel {

/// The `Sample` of `Sample: S-1` and of `Sample:`; empty for other text, such as a time.
std::string_view labelIn(std::string_view cell);

/// A value and its label, which may be in one cell or in two.
struct LabelledCell {
    /// Empty for a cell that has none.
    std::string label;
    Spot value;
};

/// Looks at a sheet by lines and lanes, cheaply enough to look at all of it. A text lasts until the next call.
class SheetLines {
public:
    SheetLines(const SheetView& sheet, const Layout& layout) : m_sheet(sheet), m_layout(layout) {}

    /// Trimmed.
    std::string_view at(int64_t line, int64_t lane) const;
    std::string_view at(Spot spot) const { return spot.exists() ? at(spot.line, spot.lane) : ""; }

    /// The first lane from `first` on that holds something; `end` if none does, or the line is a comment.
    int64_t nextFilled(int64_t line, int64_t first, int64_t end) const;

    /// The cells of a line in order. A label ends in a colon, or is one of `bareLabels`.
    std::vector<LabelledCell> labelledCells(int64_t line, int64_t first, int64_t end,
                                            std::span<const std::string> bareLabels) const;

private:
    const SheetView& m_sheet;
    const Layout& m_layout;
};

} // namespace cupel
