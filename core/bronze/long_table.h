#pragma once

#include "core/bronze/table.h"

namespace cupel {

/// Adds an attribute for each thing that the layout's long form says was measured.
Status addMeasured(const ChunkStore& store, Table& table);

} // namespace cupel
