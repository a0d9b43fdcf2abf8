#include "core/store/chunk_cache.h"

#include "core/base/per_thread.h"

#include <array>
#include <atomic>

namespace cupel {
namespace {

std::atomic<int64_t> cachesMade = 0;

size_t memoryOf(const ChunksPtr& chunks)
{
    size_t bytes = 0;
    for (const TextColumn& chunk : *chunks)
        bytes += chunk.memory();
    return bytes;
}

} // namespace

ChunkCache::ChunkCache(size_t capacity) : m_capacity(capacity), m_number(++cachesMade) {}

ChunksPtr ChunkCache::find(const BlobKey& key)
{
    // A thread asks for the same few again and again, and gets those without the lock.
    struct Recent {
        int64_t cache = 0;
        BlobKey key;
        std::weak_ptr<const std::vector<TextColumn>> chunks;
    };
    auto& all = perThread([] { return std::array<Recent, 16>(); });
    Recent& recent = all[static_cast<size_t>(key.column) % all.size()];
    if (ChunksPtr chunks = recent.cache == m_number && recent.key == key ? recent.chunks.lock() : nullptr)
        return chunks;

    const std::lock_guard lock(m_mutex);
    const auto found = m_index.find(key);
    if (found == m_index.end())
        return nullptr;
    m_byRecency.splice(m_byRecency.begin(), m_byRecency, found->second);
    recent = {m_number, key, found->second->second};
    return found->second->second;
}

void ChunkCache::insert(const BlobKey& key, const ChunksPtr& chunks)
{
    const std::lock_guard lock(m_mutex);
    if (m_index.contains(key))
        return;
    m_index[key] = m_byRecency.emplace(m_byRecency.begin(), key, chunks);
    m_size += memoryOf(chunks);

    for (; m_size > m_capacity; m_byRecency.pop_back()) {
        m_size -= memoryOf(m_byRecency.back().second);
        m_index.erase(m_byRecency.back().first);
    }
}

} // namespace cupel
