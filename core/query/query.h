#pragma once

#include "core/engine/project.h"

namespace cupel {

/// Runs one read-only statement over the dataset's tables, on a connection of its own that can reach no file.
Result<ListingPtr> runQuery(Project& project, const QString& dataset, const QString& sql, Job& job);

} // namespace cupel
