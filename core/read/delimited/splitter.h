#pragma once

#include "core/read/grid.h"

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cupel {

/// How delimited text is written. An empty string or a NUL means "none".
struct Dialect {
    std::string delimiter = ",";
    char quote = '"';
    /// Besides this, a quote is always escaped by doubling it.
    char escape = 0;
    /// With none, any of CR, LF and CR LF ends a row.
    std::string rowDelimiter;
    std::string commentPrefix;
};

struct SplitRow {
    std::vector<std::string_view> cells;
    /// The row's worst flaw, and its column.
    std::optional<Flaw> flaw;
    int flawColumn = 0;
    int quotedCells = 0;
    bool isComment = false;
};

/// Splits delimited text into rows. Broken quoting damages only its own row: the quote is then read as text.
class Splitter {
public:
    explicit Splitter(Dialect dialect);

    /// Splits off the row at the front of `text` and returns its length in bytes. Returns nothing if the row may go
    /// on beyond `text`, which cannot happen when `isLast`.
    std::optional<size_t> split(std::string_view text, bool isLast);

    /// The last row split. Its cells last until the next split, and no longer than the text.
    const SplitRow& row() const { return m_row; }

private:
    enum class Swallowed { No, Perhaps, Yes };
    enum class Quoted { Closed, Broken, NeedsMore };

    std::optional<size_t> splitCells(bool mayCrossLines);
    std::optional<size_t> splitBareLine();
    Quoted readQuoted(size_t& position, bool mayCrossLines);
    void readUnquoted(size_t& position);
    Swallowed swallowedRows(size_t length) const;
    std::string_view unescaped(std::string_view raw, bool isQuoted);
    void noteFlaw(Flaw flaw);

    size_t skipSpaces(size_t position) const;
    bool isDelimiterAt(size_t position) const;
    size_t rowEndAt(size_t position) const;

    Dialect m_dialect;
    std::array<bool, 256> m_isSpecial{};
    std::string_view m_text;
    bool m_isLast = false;
    SplitRow m_row;
    std::vector<uint32_t> m_ends;
    bool m_crossedLines = false;
    bool m_hasBrokenQuotes = false;
    std::deque<std::string> m_unescaped;
    size_t m_lastWidth = 0;
    size_t m_usualWidth = 0;
};

} // namespace cupel
