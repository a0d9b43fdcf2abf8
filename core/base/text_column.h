#pragma once

#include "core/base/bitmap.h"

#include <cstring>
#include <string>
#include <string_view>

namespace cupel {

struct CellText {
    std::string_view text;
    /// The cell is known to hold a number, spelled with a decimal point and no grouping.
    bool isNumber = false;
    /// Its workbook shows it in thousands or millions. A TextColumn does not keep this.
    bool isShownScaled = false;
};

/// A run of UTF-8 cells in one buffer of less than 4 GiB.
class TextColumn {
public:
    /// So many bytes can be read from the start of any cell, however short it is. A fixed-size load has no branches.
    static constexpr size_t slack = 16;

    TextColumn() = default;
    /// `bytes` must go on for `slack` after the last cell.
    TextColumn(std::string bytes, std::vector<uint32_t> offsets, Bitmap numbers)
        : m_bytes(std::move(bytes)), m_offsets(std::move(offsets)), m_numbers(std::move(numbers))
    {
    }

    void append(std::string_view text)
    {
        copyShort(roomFor(text.size()), text.data(), text.size());
        m_offsets.push_back(m_offsets.back() + static_cast<uint32_t>(text.size()));
    }
    void append(CellText cell)
    {
        if (cell.isNumber)
            m_numbers.set(size());
        append(cell.text);
    }
    void appendNumber(int64_t number);
    void appendRepeated(std::string_view text, size_t count);
    /// `count` cells of another column from `first` on, which are all numbers or all not.
    void append(const TextColumn& other, size_t first, size_t count, bool areNumbers);
    /// In the cells from `first` on.
    void replaceFrom(size_t first, char before, char after);
    /// Adds empty cells until there are `count`.
    void padTo(size_t count)
    {
        if (count > size()) {
            roomFor(0);
            m_offsets.resize(count + 1, m_offsets.back());
        }
    }
    void reserve(size_t cells, size_t bytes);

    size_t size() const { return m_offsets.size() - 1; }
    [[gnu::always_inline]] std::string_view operator[](size_t i) const
    {
        return {m_bytes.data() + m_offsets[i], m_offsets[i + 1] - m_offsets[i]};
    }
    [[gnu::always_inline]] CellText cell(size_t i) const { return {(*this)[i], m_numbers.test(i)}; }
    const Bitmap& numbers() const { return m_numbers; }
    /// The text of all the cells, end to end.
    std::string_view bytes() const
    {
        return {m_bytes.data() + m_offsets.front(), m_offsets.back() - m_offsets.front()};
    }
    size_t memory() const { return sizeof(*this) + m_bytes.capacity() + m_offsets.capacity() * 4 + m_numbers.memory(); }

private:
    /// Where the next cell goes.
    char* roomFor(size_t bytes)
    {
        if (m_offsets.back() + bytes + slack > m_bytes.size())
            grow(bytes);
        return m_bytes.data() + m_offsets.back();
    }
    void grow(size_t bytes);

    /// Most cells have a few bytes, for which a call of memcpy costs more than the copying.
    static void copyShort(char* to, const char* from, size_t size)
    {
        if (size > 16) {
            std::memcpy(to, from, size);
        } else if (size >= 8) {
            std::memcpy(to, from, 8);
            std::memcpy(to + size - 8, from + size - 8, 8);
        } else if (size >= 4) {
            std::memcpy(to, from, 4);
            std::memcpy(to + size - 4, from + size - 4, 4);
        } else if (size > 0) {
            to[0] = from[0];
            to[size / 2] = from[size / 2];
            to[size - 1] = from[size - 1];
        }
    }

    std::string m_bytes;
    std::vector<uint32_t> m_offsets{0};
    Bitmap m_numbers;
};

} // namespace cupel
