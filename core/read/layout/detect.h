#pragma once

#include "core/base/result.h"
#include "core/read/shape/settle.h"

#include <optional>

namespace cupel {

/// What a steward says about a table's layout. The rest is proposed. Lines count from 1 here, as people count them.
struct LayoutOptions {
    QStringList sheets;
    std::optional<Area> range;
    std::optional<bool> isTransposed;
    int64_t skipLines = 0;
    /// 0 means that there is none, here and for the unit line.
    std::optional<int64_t> headerLine;
    std::optional<int> headerLines;
    int headerMinCells = 0;
    std::optional<int64_t> unitLine;
    std::vector<int64_t> commentLines;
    /// Propose no footers, comments or further tables.
    bool keepsAllLines = false;
    /// Each is a label above the table, or NAME=CELL.
    QStringList fields;
    bool hasFileName = false;
    bool hasSheetName = false;
    LongForm longForm;
    ShapeRequest shape;
    /// Which of the proposed shapes to take, from 1. See proposals.h.
    int shapeNumber = 0;

    bool operator==(const LayoutOptions&) const = default;
};

/// The tables of a sheet, from the top. A blank sheet has none.
Result<std::vector<Layout>> detectLayouts(const SheetView& sheet, const LayoutOptions& options);

} // namespace cupel
