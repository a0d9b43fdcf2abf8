#pragma once

#include <string>
#include <string_view>

namespace cupel {

/// Finds where one object or array ends, by brackets and quotation marks alone. simdjson needs to be told that,
/// and does not say where a string or a bracket was left open.
class JsonScanner {
public:
    enum class Outcome { NeedsMore, Complete, ControlInString, WrongBracket, TooDeep };

    /// `text` begins with the opening bracket. After NeedsMore, call again with the same text made longer.
    Outcome scan(std::string_view text);

    /// Just past the value once it is complete; otherwise where the scan stopped.
    size_t position() const { return m_position; }

    /// The text up to its last comma between values, with the brackets closed that are open there.
    static std::string closedAtLastComma(std::string_view text);

private:
    size_t m_position = 0;
    size_t m_lastComma = 0;
    std::string m_closers;
    bool m_isInString = false;
};

/// A comment line or a Markdown fence, which may stand before, between and after the documents of a file.
bool startsWithRemark(std::string_view text);

/// Whether the start of a file is JSON, even damaged, and not delimited text that begins with a bracket.
bool looksLikeJson(std::string_view text);

} // namespace cupel
