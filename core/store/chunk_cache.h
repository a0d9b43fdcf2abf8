#pragma once

#include "core/base/text_column.h"

#include <QHashFunctions>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace cupel {

using ChunkPtr = std::shared_ptr<const TextColumn>;
/// What one stored blob holds: a chunk, all those of a packed block, or sorted SparseCells.
using ChunksPtr = std::shared_ptr<const std::vector<TextColumn>>;

/// Names a chunk of a grid, or a piece of an original.
struct BlobKey {
    static constexpr int pieceColumn = -4;
    /// All the cells of a block that is nearly empty.
    static constexpr int sparseColumn = -3;
    /// All the chunks of a small block, together.
    static constexpr int packedColumn = -2;

    int64_t owner = 0;
    int block = 0;
    int column = 0;

    auto operator<=>(const BlobKey&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

/// The decoded chunks that were used last, up to a size in bytes. Thread-safe.
class ChunkCache {
public:
    explicit ChunkCache(size_t capacity);

    /// Null if it is not held.
    ChunksPtr find(const BlobKey& key);
    void insert(const BlobKey& key, const ChunksPtr& chunks);

private:
    using Entries = std::list<std::pair<BlobKey, ChunksPtr>>;

    static_assert(std::has_unique_object_representations_v<BlobKey>);
    struct KeyHash {
        size_t operator()(const BlobKey& key) const { return qHashBits(&key, sizeof key); }
    };

    size_t m_capacity;
    /// No other has the same.
    int64_t m_number;
    size_t m_size = 0;
    std::mutex m_mutex;
    Entries m_byRecency;
    std::unordered_map<BlobKey, Entries::iterator, KeyHash> m_index;
};

} // namespace cupel
