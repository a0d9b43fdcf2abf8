#pragma once

#include "core/base/text_column.h"

#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace cupel {

using ChunkPtr = std::shared_ptr<const TextColumn>;

/// Names a chunk of a grid, or a piece of an original.
struct BlobKey {
    static constexpr int pieceColumn = -2;

    int64_t owner = 0;
    int block = 0;
    int column = 0;

    auto operator<=>(const BlobKey&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

/// The decoded chunks that were used last, up to a size in bytes. Thread-safe.
class ChunkCache {
public:
    explicit ChunkCache(size_t capacity) : m_capacity(capacity) {}

    /// Null if it is not held.
    ChunkPtr find(const BlobKey& key);
    void insert(const BlobKey& key, const ChunkPtr& chunk);

private:
    using Entries = std::list<std::pair<BlobKey, ChunkPtr>>;

    size_t m_capacity;
    size_t m_size = 0;
    std::mutex m_mutex;
    Entries m_byRecency;
    std::map<BlobKey, Entries::iterator> m_index;
};

} // namespace cupel
