#pragma once

#include "core/base/bitmap.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cupel {

struct CellText {
    std::string_view text;
    /// The cell is known to hold a number, spelled with a decimal point and no grouping.
    bool isNumber = false;
};

/// A run of UTF-8 cells in one buffer of less than 4 GiB.
class TextColumn {
public:
    TextColumn() = default;
    TextColumn(std::string bytes, std::vector<uint32_t> offsets, Bitmap numbers)
        : m_bytes(std::move(bytes)), m_offsets(std::move(offsets)), m_numbers(std::move(numbers))
    {
    }

    void append(std::string_view text)
    {
        m_bytes.append(text);
        m_offsets.push_back(static_cast<uint32_t>(m_bytes.size()));
    }

    void append(CellText cell)
    {
        if (cell.isNumber)
            m_numbers.set(size());
        append(cell.text);
    }

    void appendNumber(int64_t number) { append(CellText{std::to_string(number), true}); }

    /// Adds empty cells until there are `count`.
    void padTo(size_t count)
    {
        if (count > size())
            m_offsets.resize(count + 1, static_cast<uint32_t>(m_bytes.size()));
    }

    size_t size() const { return m_offsets.size() - 1; }
    std::string_view operator[](size_t i) const
    {
        return {m_bytes.data() + m_offsets[i], m_offsets[i + 1] - m_offsets[i]};
    }
    CellText cell(size_t i) const { return {(*this)[i], m_numbers.test(i)}; }

    /// The text of all the cells, end to end.
    std::string_view bytes() const { return std::string_view(m_bytes).substr(m_offsets.front()); }
    size_t memory() const { return sizeof(*this) + m_bytes.capacity() + m_offsets.capacity() * 4 + m_numbers.memory(); }

private:
    std::string m_bytes;
    std::vector<uint32_t> m_offsets{0};
    Bitmap m_numbers;
};

} // namespace cupel
