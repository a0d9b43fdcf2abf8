#pragma once

#include "core/store/chunk_store.h"

namespace cupel {

/// The first way in which a new reading of a sheet differs from the stored one, in words; empty if there is none.
Result<QString> differenceBetween(const ChunkStore& store, const Grid& stored, const ChunkStore& scratch,
                                  const Grid& again);

} // namespace cupel
