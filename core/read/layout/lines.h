#pragma once

#include "core/read/cell_kind.h"
#include "core/read/grid.h"
#include "core/read/layout/layout.h"

#include <functional>
#include <span>
#include <string>

namespace cupel {

/// A grid with a way to its cells. A cell's text lasts until the next call; outside the grid it is empty.
struct SheetView {
    const Grid& grid;
    std::function<std::string_view(CellPosition)> cell;

    /// The layout's ends, brought inside the grid.
    int64_t endLine(const Layout& layout) const;
    int64_t endLane(const Layout& layout) const;
};

/// A line that is not blank, as layout detection sees it. Its cells are trimmed, and start at the first lane.
struct Line {
    int64_t index = 0;
    bool isAfterGap = false;
    std::vector<std::string> cells;
    std::vector<CellKind> kinds;
    int filled = 0;
    int distinct = 0;
    size_t firstFilled = 0;

    int count(CellKind kind) const { return static_cast<int>(std::ranges::count(kinds, kind)); }
    const std::string& label() const { return cells[firstFilled]; }

    /// Could be a header: words or years, and no numbers or dates.
    bool isNames() const;
    /// Has the look of `Report No: 85440`, in one cell or two.
    bool isLabelled() const;
    bool isUnits() const;
};

bool looksLikeUnit(const std::string& cell);

using Lines = std::span<const Line>;

/// How many lines of this layout make a sample of bounded size.
int64_t sampleSize(const SheetView& sheet, const Layout& layout);

/// The lines from `first` up to `end` that hold something in the layout's lanes, less comment lines.
std::vector<Line> readLines(const SheetView& sheet, const Layout& layout, int64_t first, int64_t end);

/// The lines after `sample`, up to `end`, that break its habits in a few lanes, each with its neighbours. Totals,
/// titles and repeats of the header do. A lane whose habit is broken too often is not watched.
std::vector<Line> oddLinesAfter(const SheetView& sheet, const Layout& layout, const Line& header, Lines sample,
                                int64_t end);

/// Whether the lane holds mostly numbers or dates in the first few of these lines.
bool holdsValues(Lines lines, size_t lane);

/// How many lanes have a name in the first line and values in those after it.
int contrastOf(Lines lines);

/// Whether the first line starts with a code that differs from the next line's only in its digits: S-1 over S-2.
/// Such a line is a record even if all its results are words.
bool startsLikeRecord(Lines lines);

/// A cell with each run of digits as 9 and each run of letters as a: "S-104" gives "a-9".
std::string patternOf(std::string_view cell);

} // namespace cupel
