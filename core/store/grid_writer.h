#pragma once

#include "core/base/job.h"
#include "core/read/byte_stream.h"
#include "core/read/grid_builder.h"
#include "core/read/read_options.h"
#include "core/store/chunk_store.h"
#include "core/store/grid_rows.h"

namespace cupel {

struct Sheets {
    std::vector<GridPtr> grids;
    /// How the file was read, in a few words.
    QString readAs;
};

/// Reads a file into chunks staged in `store`, up to `rowLimit` rows of each sheet.
Result<Sheets> readIntoStore(ChunkStore& store, const StreamOpener& open, const ReadOptions& options, const Job& job,
                             int64_t rowLimit = GridBuilder::allRows);

/// Stages one grid, whose cells `write` gives.
Result<GridPtr> storeGrid(ChunkStore& store, const std::function<Status(GridBuilder&)>& write, const Job& job);

} // namespace cupel
