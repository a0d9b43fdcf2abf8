#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace cupel {

using std::size_t;

/// A set of small numbers. It grows as bits are set, so one with none costs nothing.
class Bitmap {
public:
    Bitmap() = default;
    /// Takes what words() gave.
    explicit Bitmap(std::vector<uint64_t> words) : m_words(std::move(words)) {}

    [[gnu::always_inline]] void set(size_t index)
    {
        if (index / 64 >= m_words.size()) [[unlikely]]
            grow(index);
        m_words[index / 64] |= uint64_t{1} << (index % 64);
    }

    void reserve(size_t count) { m_words.reserve(count / 64 + 1); }

    void setRange(size_t first, size_t end)
    {
        if (first >= end)
            return;
        set(end - 1);
        for (size_t count = 0; first < end; first += count) {
            count = std::min(64 - first % 64, end - first);
            m_words[first / 64] |= ~uint64_t{0} >> (64 - count) << (first % 64);
        }
    }

    [[gnu::always_inline]] bool test(size_t index) const
    {
        return index / 64 < m_words.size() && (m_words[index / 64] >> (index % 64) & 1);
    }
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

    Bitmap& operator-=(const Bitmap& other)
    {
        for (size_t i = 0; i < std::min(m_words.size(), other.m_words.size()); ++i)
            m_words[i] &= ~other.m_words[i];
        while (!m_words.empty() && m_words.back() == 0)
            m_words.pop_back();
        return *this;
    }

    friend Bitmap operator|(Bitmap a, const Bitmap& b) { return std::move(a |= b); }
    friend Bitmap operator-(Bitmap a, const Bitmap& b) { return std::move(a -= b); }

    /// Calls `visit` with each member, in ascending order.
    template <class Visit>
    void forEach(Visit visit) const
    {
        for (size_t i = 0; i < m_words.size(); ++i)
            for (uint64_t word = m_words[i]; word != 0; word &= word - 1)
                visit(static_cast<int64_t>(i * 64 + std::countr_zero(word)));
    }

    /// The members at these ranks, which count from 0 and must be below count(). Fastest when they ascend.
    std::vector<int64_t> select(std::span<const int64_t> ranks) const
    {
        std::vector<int64_t> members;
        size_t index = 0;
        int64_t before = 0;
        for (const int64_t rank : ranks) {
            while (before > rank)
                before -= std::popcount(m_words[--index]);
            while (before + std::popcount(m_words[index]) <= rank)
                before += std::popcount(m_words[index++]);
            uint64_t word = m_words[index];
            for (int64_t skipped = before; skipped < rank; ++skipped)
                word &= word - 1;
            members.push_back(static_cast<int64_t>(index * 64 + std::countr_zero(word)));
        }
        return members;
    }

    /// The greatest number that is no member and not above `index`. There must be one.
    int64_t lastAbsentUpTo(size_t index) const
    {
        for (; test(index); index = index / 64 * 64 - 1)
            if (const uint64_t absent = ~m_words[index / 64] << (63 - index % 64); absent != 0)
                return static_cast<int64_t>(index) - std::countl_zero(absent);
        return static_cast<int64_t>(index);
    }

    /// The least number that is no member and not below `index`.
    int64_t firstAbsentFrom(size_t index) const
    {
        for (; test(index); index = index / 64 * 64 + 64)
            if (const uint64_t absent = ~m_words[index / 64] >> (index % 64); absent != 0)
                return static_cast<int64_t>(index) + std::countr_zero(absent);
        return static_cast<int64_t>(index);
    }

    const std::vector<uint64_t>& words() const { return m_words; }
    size_t memory() const { return m_words.capacity() * sizeof(uint64_t); }
    bool operator==(const Bitmap&) const = default;

private:
    [[gnu::noinline]] void grow(size_t index) { m_words.resize(index / 64 + 1); }

    std::vector<uint64_t> m_words; // The last word is never zero.
};

} // namespace cupel
