#include "core/base/text_column.h"

#include <array>
#include <charconv>

namespace cupel {

void TextColumn::appendNumber(int64_t number)
{
    std::array<char, 20> digits{};
    append(CellText{{digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr}, true});
}

void TextColumn::appendRepeated(std::string_view text, size_t count)
{
    if (text.empty())
        return padTo(size() + count);
    char* to = roomFor(text.size() * count);
    uint32_t end = m_offsets.back();
    m_offsets.resize(m_offsets.size() + count);
    for (uint32_t& offset : std::span(m_offsets).last(count)) {
        copyShort(to, text.data(), text.size());
        to += text.size();
        end += static_cast<uint32_t>(text.size());
        offset = end;
    }
}

void TextColumn::append(const TextColumn& other, size_t first, size_t count, bool areNumbers)
{
    const uint32_t* from = other.m_offsets.data() + first;
    std::memcpy(roomFor(from[count] - from[0]), other.m_bytes.data() + from[0], from[count] - from[0]);
    if (areNumbers)
        m_numbers.setRange(size(), size() + count);
    const uint32_t shift = m_offsets.back() - from[0];
    const auto added = m_offsets.insert(m_offsets.end(), from + 1, from + count + 1);
    std::for_each(added, m_offsets.end(), [shift](uint32_t& offset) { offset += shift; });
}

void TextColumn::replaceFrom(size_t first, char before, char after)
{
    // With no branch, the compiler does many bytes at once.
    for (char& c : std::span(m_bytes.data() + m_offsets[first], m_bytes.data() + m_offsets.back()))
        c = c == before ? after : c;
}

void TextColumn::reserve(size_t cells, size_t bytes)
{
    m_offsets.reserve(size() + cells + 1);
    roomFor(bytes);
}

void TextColumn::grow(size_t bytes)
{
    m_bytes.resize(std::max(m_offsets.back() + bytes + slack, m_bytes.size() * 2));
}

} // namespace cupel
