#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace cupel {

/// A set of small numbers. It grows as bits are set, so one with none costs nothing.
class Bitmap {
public:
    void set(size_t index)
    {
        if (index / 64 >= m_words.size())
            m_words.resize(index / 64 + 1);
        m_words[index / 64] |= uint64_t{1} << (index % 64);
    }

    bool test(size_t index) const { return index / 64 < m_words.size() && (m_words[index / 64] >> (index % 64) & 1); }
    bool any() const { return !m_words.empty(); }

    int64_t count() const
    {
        int64_t total = 0;
        for (const uint64_t word : m_words)
            total += std::popcount(word);
        return total;
    }

    Bitmap& operator|=(const Bitmap& other)
    {
        if (other.m_words.size() > m_words.size())
            m_words.resize(other.m_words.size());
        for (size_t i = 0; i < other.m_words.size(); ++i)
            m_words[i] |= other.m_words[i];
        return *this;
    }

    /// Calls `visit` with each member, in ascending order.
    template <class Visit>
    void forEach(Visit visit) const
    {
        for (size_t i = 0; i < m_words.size(); ++i)
            for (uint64_t word = m_words[i]; word != 0; word &= word - 1)
                visit(static_cast<int64_t>(i * 64 + std::countr_zero(word)));
    }

    size_t memory() const { return m_words.capacity() * sizeof(uint64_t); }
    bool operator==(const Bitmap&) const = default;

private:
    std::vector<uint64_t> m_words; // The last word is never zero.
};

} // namespace cupel
