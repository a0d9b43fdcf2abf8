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

struct KeptOriginal {
    Original original;
    /// One for each piece.
    std::vector<std::string> digests;
};

/// Hashes and stages a stream's bytes. The job advances by their number.
Result<KeptOriginal> keepOriginal(ChunkStore& store, ByteStream& bytes, Job& job);

/// The store must outlive the stream.
StreamOpener openerOf(const ChunkStore& store, const Original& original);
/// The same bytes, but taken from their `source` wherever that still has them, which saves unpacking them.
StreamOpener openerOf(const ChunkStore& store, const KeptOriginal& kept, const StreamOpener& source);

Status insertOriginal(Database& database, const Original& original);
/// All of them, or those of a vendor's deliveries.
Result<std::map<int64_t, Original>> selectOriginals(Database& database, const QString& vendor = {});

} // namespace cupel
