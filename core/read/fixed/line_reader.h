#pragma once

#include "core/read/text_stream.h"

namespace cupel {

/// The lines of a text, whatever ends them.
class LineReader {
public:
    explicit LineReader(TextStream& stream) : m_stream(stream) {}

    /// The next line, valid until the next call; nothing at the end.
    Result<std::optional<std::string_view>> next();

    /// The number of that line, from 1.
    int64_t number() const { return m_number; }

private:
    TextStream& m_stream;
    std::string m_text;
    size_t m_start = 0;
    int64_t m_number = 0;
};

/// A line without a printer's form feed before it, or a Ctrl+Z after it.
std::string_view withoutControls(std::string_view line);

/// A line of UTF-8, addressed by character from 0. Positions past its end hold nothing.
class CharacterLine {
public:
    void assign(std::string_view line);
    std::string_view text() const { return m_line; }
    std::string_view slice(size_t start, size_t end) const;

private:
    size_t offsetOf(size_t position) const;

    std::string_view m_line;
    /// Where each character starts; empty for ASCII.
    std::vector<size_t> m_offsets;
};

} // namespace cupel
