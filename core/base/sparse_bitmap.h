#pragma once

#include "core/base/bitmap.h"

namespace cupel {

/// A set of numbers that are added in ascending order. Unlike a Bitmap, it takes next to no room for the gaps.
class SparseBitmap {
public:
    [[gnu::always_inline]] void add(size_t index) { wordFor(index) |= uint64_t{1} << (index % 64); }
    void addRange(size_t first, size_t end);

    [[gnu::always_inline]] bool test(size_t index) const
    {
        if (index / 64 >= m_endWord)
            return false;
        return (m_pages.empty() ? m_words[index / 64] : pagedWord(index / 64)) >> (index % 64) & 1;
    }
    bool any() const { return !m_words.empty(); }
    int64_t count() const;

    /// Calls `visit` with each member, in ascending order.
    void forEach(const auto& visit) const
    {
        forEachWord([&](size_t number, uint64_t word) {
            for (; word != 0; word &= word - 1)
                visit(static_cast<int64_t>(number * 64 + std::countr_zero(word)));
        });
    }
    /// The least members, and no more than so many.
    std::vector<int64_t> first(int64_t most) const;
    Bitmap whole() const;

    static void pack(auto& self, auto& all)
    {
        auto& [words, pages, endWord] = self;
        all(words, pages, endWord);
    }

private:
    /// Of 64 words in a row, those that are not zero; and where the first of them is kept.
    struct Page {
        uint64_t filled = 0;
        size_t start = 0;

        static void pack(auto& self, auto& all) { all(self.filled, self.start); }
    };

    uint64_t& wordFor(size_t index)
    {
        if (index / 64 + 1 != m_endWord)
            addWord(index / 64);
        return m_words.back();
    }
    void addWord(size_t number);
    void markFilled(size_t number, size_t place);

    uint64_t pagedWord(size_t number) const
    {
        const Page& page = m_pages[number / 64];
        const uint64_t own = uint64_t{1} << (number % 64);
        return page.filled & own ? m_words[page.start + std::popcount(page.filled & (own - 1))] : 0;
    }

    void forEachWord(const auto& visit) const
    {
        size_t place = 0;
        for (; m_pages.empty() && place < m_words.size(); ++place)
            visit(place, m_words[place]);
        for (size_t page = 0; page < m_pages.size(); ++page)
            for (uint64_t filled = m_pages[page].filled; filled != 0; filled &= filled - 1)
                visit(page * 64 + std::countr_zero(filled), m_words[place++]);
    }

    /// None is zero.
    std::vector<uint64_t> m_words;
    /// Empty until a word is left out.
    std::vector<Page> m_pages;
    size_t m_endWord = 0;
};

} // namespace cupel
