#include "core/base/interner.h"
#include "core/base/text_column.h"

#include <algorithm>
#include <array>
#include <xxhash.h>

namespace cupel {

std::string digestOf(std::string_view text)
{
    const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
    return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

uint64_t hashText(std::string_view text)
{
    return XXH3_64bits(text.data(), text.size());
}

uint32_t Interner::intern(std::string_view text)
{
    return intern(text, static_cast<uint32_t>(hashText(text)));
}

void Interner::internAll(const TextColumn& texts, std::vector<uint32_t>& ids)
{
    std::array<uint32_t, 32> hashes{};
    for (size_t first = 0; first < texts.size(); first += hashes.size()) {
        const size_t count = std::min(hashes.size(), texts.size() - first);
        for (size_t i = 0; i < count; ++i)
            hashes[i] = static_cast<uint32_t>(hashText(texts[first + i]));
        // Touching the slots together lets their cache misses overlap.
        for (size_t i = 0; i < count; ++i)
            [[maybe_unused]] const volatile uint32_t touched = m_slots[hashes[i] & (m_slots.size() - 1)].hash;
        for (size_t i = 0; i < count; ++i)
            ids.push_back(intern(texts[first + i], hashes[i]));
    }
}

uint32_t Interner::intern(std::string_view text, uint32_t hash)
{
    if (size() * 3 >= m_slots.size() * 2)
        growTo(m_slots.size() * 2);
    Slot& slot = m_slots[slotFor(text, hash)];
    if (slot.idPlusOne == 0) {
        m_arena.append(text);
        m_offsets.push_back(m_arena.size());
        slot = {hash, static_cast<uint32_t>(size())};
    }
    return slot.idPlusOne - 1;
}

std::optional<uint32_t> Interner::find(std::string_view text) const
{
    const Slot& slot = m_slots[slotFor(text, static_cast<uint32_t>(hashText(text)))];
    return slot.idPlusOne == 0 ? std::nullopt : std::optional(slot.idPlusOne - 1);
}

size_t Interner::slotFor(std::string_view text, uint32_t hash) const
{
    const size_t mask = m_slots.size() - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        const Slot& slot = m_slots[i];
        if (slot.idPlusOne == 0 || (slot.hash == hash && (*this)[slot.idPlusOne - 1] == text))
            return i;
    }
}

void Interner::reserve(size_t count)
{
    if (const size_t slotCount = std::bit_ceil(count * 3 / 2 + 1); slotCount > m_slots.size())
        growTo(slotCount);
}

void Interner::growTo(size_t slotCount)
{
    std::vector<Slot> larger(slotCount);
    const size_t mask = larger.size() - 1;
    for (const Slot& slot : m_slots) {
        if (slot.idPlusOne == 0)
            continue;
        size_t i = slot.hash & mask;
        while (larger[i].idPlusOne != 0)
            i = (i + 1) & mask;
        larger[i] = slot;
    }
    m_slots = std::move(larger);
}

} // namespace cupel
