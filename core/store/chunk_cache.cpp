#include "core/store/chunk_cache.h"

namespace cupel {

ChunkPtr ChunkCache::find(const BlobKey& key)
{
    const std::lock_guard lock(m_mutex);
    const auto found = m_index.find(key);
    if (found == m_index.end())
        return nullptr;
    m_byRecency.splice(m_byRecency.begin(), m_byRecency, found->second);
    return found->second->second;
}

void ChunkCache::insert(const BlobKey& key, const ChunkPtr& chunk)
{
    const std::lock_guard lock(m_mutex);
    if (m_index.contains(key))
        return;
    m_index[key] = m_byRecency.emplace(m_byRecency.begin(), key, chunk);
    m_size += chunk->memory();
    for (; m_size > m_capacity; m_byRecency.pop_back()) {
        m_size -= m_byRecency.back().second->memory();
        m_index.erase(m_byRecency.back().first);
    }
}

} // namespace cupel
