#pragma once

#include "core/read/layout/lines.h"

namespace cupel {

/// A total in a line that is left out, beside the sum of the records that it covers.
struct TotalCheck {
    CellPosition cell;
    QString stated;
    QString sum;
    bool agrees = false;
    /// One of those that it adds up.
    int64_t lane = 0;
    /// It adds up only the records since the total before it.
    bool isOfSection = false;
};

/// Leaves out the lines of `body`, and the last lines of the table, that are totals: by their arithmetic whatever their
/// label, and by their label or their emptiness whatever their arithmetic.
void leaveOutTotals(const SheetView& sheet, Lines body, Lines tail, Layout& layout);

/// A total may cover the records since the last total, or all above it. It takes a pass over each lane that has one.
/// A shape gives its `recordLines`.
std::vector<TotalCheck> checkTotals(const SheetView& sheet, const Layout& layout, const Bitmap* recordLines = nullptr);

} // namespace cupel
