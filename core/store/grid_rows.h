#pragma once

#include "core/read/grid.h"
#include "core/store/chunk_cache.h"
#include "core/store/database.h"

// The shapes of grids, as rows of the project file.
namespace cupel {

using GridPtr = std::shared_ptr<const Grid>;

/// A chunk, or a piece of an original.
Status insertBlob(Database& database, const BlobKey& key, const QByteArray& stored);
/// Those of the grids and originals with this id or a later one.
Status deleteBlobsFrom(Database& database, int64_t firstId);
Status insertGrid(Database& database, const Grid& grid, int64_t originalId);
Result<std::map<int64_t, GridPtr>> selectGrids(Database& database);

} // namespace cupel
