#include "core/store/chunk_cache.h"

namespace cupel {
namespace {

size_t memoryOf(const ChunksPtr& chunks)
{
    size_t bytes = 0;
    for (const TextColumn& chunk : *chunks)
        bytes += chunk.memory();
    return bytes;
}

} // namespace

ChunksPtr ChunkCache::find(const BlobKey& key)
{
    const std::lock_guard lock(m_mutex);
    const auto found = m_index.find(key);
    if (found == m_index.end())
        return nullptr;
    m_byRecency.splice(m_byRecency.begin(), m_byRecency, found->second);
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
