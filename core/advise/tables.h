#pragma once

#include "core/engine/tables.h"

namespace cupel {

/// The engine's tables, and then those of advice.
QStringList allTableNames();
Result<ListingPtr> anyTable(Project& project, const TableRequest& request, Job& job);

} // namespace cupel
