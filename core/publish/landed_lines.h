#pragma once

#include "core/publish/landed_file.h"

namespace cupel {

/// Rebuilds the tables of a landed file from its lines of bronze, for one whose original was not kept. The lines do not
/// say which attributes of a long table are its units, flags and limits, so the vendor's feeds must.
Result<LandedTables> tablesOfLines(ChunkStore& store, const Catalog& catalog, const QString& path, Job& job);

} // namespace cupel
