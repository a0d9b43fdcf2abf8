#include "core/base/sparse_bitmap.h"

namespace cupel {

void SparseBitmap::addRange(size_t first, size_t end)
{
    for (size_t count = 0; first < end; first += count) {
        count = std::min(64 - first % 64, end - first);
        wordFor(first) |= ~uint64_t{0} >> (64 - count) << (first % 64);
    }
}

int64_t SparseBitmap::count() const
{
    int64_t total = 0;
    for (const uint64_t word : m_words)
        total += std::popcount(word);
    return total;
}

std::vector<int64_t> SparseBitmap::first(int64_t most) const
{
    std::vector<int64_t> members;
    forEachWord([&](size_t number, uint64_t word) {
        for (; word != 0 && std::ssize(members) < most; word &= word - 1)
            members.push_back(static_cast<int64_t>(number * 64 + std::countr_zero(word)));
    });
    return members;
}

Bitmap SparseBitmap::whole() const
{
    std::vector<uint64_t> words(m_endWord);
    forEachWord([&](size_t number, uint64_t word) { words[number] = word; });
    return Bitmap(std::move(words));
}

void SparseBitmap::addWord(size_t number)
{
    if (number != m_words.size()) {
        for (size_t place = m_pages.empty() ? 0 : m_words.size(); place < m_words.size(); ++place)
            markFilled(place, place);
        markFilled(number, m_words.size());
    }
    m_words.push_back(0);
    m_endWord = number + 1;
}

void SparseBitmap::markFilled(size_t number, size_t place)
{
    m_pages.resize(number / 64 + 1, {0, place});
    m_pages.back().filled |= uint64_t{1} << (number % 64);
}

} // namespace cupel
