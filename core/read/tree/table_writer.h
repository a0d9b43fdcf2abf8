#pragma once

#include "core/read/grid_builder.h"
#include "core/read/tree/table_plan.h"

namespace cupel {

/// Writes a sheet for each plan. Returns remarks for the description: the further sheets, and what gave no record.
Result<QStringList> writeTables(const Tree& tree, const std::vector<TablePlan>& plans, GridBuilder& grids);

/// Refuses to make more sheets of one file than a steward could look through.
Status checkSheetCount(size_t count, const QString& remedy);

/// The first few names, joined by commas.
QString shortList(const QStringList& names);

/// Says that a preview's tree holds only the start of its file.
QString previewRemark();

} // namespace cupel
