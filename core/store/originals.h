#pragma once

#include "core/base/job.h"
#include "core/read/byte_stream.h"
#include "core/store/chunk_store.h"

namespace cupel {

/// The bytes of a file as it was received.
struct Original {
    int64_t id = 0;
    QString sha256;
    int64_t size = 0;
};

/// Hashes and stages a stream's bytes. The job advances by their number.
Result<Original> keepOriginal(ChunkStore& store, ByteStream& bytes, Job& job);

/// The store must outlive the stream.
StreamOpener openerOf(const ChunkStore& store, const Original& original);

Status insertOriginal(Database& database, const Original& original);
Result<std::map<int64_t, Original>> selectOriginals(Database& database);

} // namespace cupel
