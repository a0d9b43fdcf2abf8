#pragma once

#include "core/read/grid_builder.h"
#include "core/read/pdf/report.h"

namespace cupel::pdf {

/// Writes a table's blocks one under the other, each under its fields, into the sheet that `grids` has begun.
Status writeBlocks(const ReportTable& table, std::span<const TidyPage> pages, GridBuilder& grids);

} // namespace cupel::pdf
