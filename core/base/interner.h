#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cupel {

class TextColumn;

/// Numbers distinct strings from 0 in order of arrival. One arena and one flat table, with no allocation per string.
class Interner {
public:
    uint32_t intern(std::string_view text);
    /// The same for each cell, and several times as fast once the table is larger than the processor's cache.
    void internAll(const TextColumn& texts, std::vector<uint32_t>& ids);
    std::optional<uint32_t> find(std::string_view text) const;

    /// Makes room for so many in all.
    void reserve(size_t count);

    size_t size() const { return m_offsets.size() - 1; }
    std::string_view operator[](uint32_t id) const
    {
        return {m_arena.data() + m_offsets[id], m_offsets[id + 1] - m_offsets[id]};
    }

private:
    struct Slot {
        uint32_t hash = 0;
        uint32_t idPlusOne = 0;
    };

    uint32_t intern(std::string_view text, uint32_t hash);
    size_t slotFor(std::string_view text, uint32_t hash) const;
    void growTo(size_t slotCount);

    std::string m_arena;
    std::vector<size_t> m_offsets{0};
    std::vector<Slot> m_slots = std::vector<Slot>(64);
};

uint64_t hashText(std::string_view text);

/// Sixteen bytes that can stand in for a long text.
std::string digestOf(std::string_view text);

} // namespace cupel
