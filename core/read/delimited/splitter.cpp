#include "core/read/delimited/splitter.h"

#include "core/read/cell_kind.h"
#include "core/read/limits.h"

namespace cupel {

Splitter::Splitter(Dialect dialect) : m_dialect(std::move(dialect))
{
    if (m_dialect.escape == m_dialect.quote)
        m_dialect.escape = 0;
    const std::string rowEnds = m_dialect.rowDelimiter.empty() ? "\r\n" : m_dialect.rowDelimiter.substr(0, 1);
    for (const char c : rowEnds + m_dialect.delimiter.substr(0, 1) + m_dialect.quote + m_dialect.escape)
        m_isSpecial[static_cast<unsigned char>(c)] = c != 0;
}

std::optional<size_t> Splitter::split(std::string_view text, bool isLast)
{
    m_text = text;
    m_isLast = isLast;
    std::optional<size_t> length = splitCells(true);
    const Swallowed swallowed = length && m_crossedLines ? swallowedRows(*length) : Swallowed::No;
    if (swallowed == Swallowed::Yes) {
        length = splitCells(false);
    } else if (swallowed == Swallowed::Perhaps && !m_row.flaw) {
        const auto hasLineEnd = [](std::string_view cell) {
            return cell.find_first_of("\r\n") != std::string_view::npos;
        };
        m_row.flaw = Flaw::SpansRows;
        m_row.flawColumn = static_cast<int>(std::ranges::find_if(m_row.cells, hasLineEnd) - m_row.cells.begin());
    }
    // What ends a row can be cut in two, so a row is only certain once there is text after it.
    if (!length || (!isLast && *length >= text.size()))
        return std::nullopt;

    const size_t width = m_row.cells.size();
    if (m_hasBrokenQuotes && m_usualWidth > 0 && width != m_usualWidth)
        m_row.flaw = Flaw::ShiftedRow;
    if (!m_hasBrokenQuotes && width > 1) {
        if (width == m_lastWidth || width > m_usualWidth)
            m_usualWidth = width;
        m_lastWidth = width;
    }
    return length;
}

std::optional<size_t> Splitter::splitCells(bool mayCrossLines)
{
    m_row.cells.clear();
    m_row.flaw.reset();
    m_row.quotedCells = 0;
    m_crossedLines = m_hasBrokenQuotes = false;
    if (!m_unescaped.empty())
        m_unescaped.clear();

    size_t position = 0;
    m_row.isComment = !m_dialect.commentPrefix.empty() && m_text.starts_with(m_dialect.commentPrefix);
    if (m_row.isComment) {
        while (position < m_text.size() && rowEndAt(position) == 0)
            ++position;
        m_row.cells.push_back(m_text.substr(0, position));
        return position + rowEndAt(position);
    }
    if (const std::optional<size_t> length = splitBareLine())
        return length;
    while (true) {
        const size_t start = skipSpaces(position);
        if (start < m_text.size() && m_text[start] == m_dialect.quote && m_dialect.quote != 0) {
            size_t end = start;
            const Quoted outcome = readQuoted(end, mayCrossLines);
            if (outcome == Quoted::NeedsMore)
                return std::nullopt;
            if (outcome == Quoted::Closed) {
                position = end;
            } else {
                noteFlaw(Flaw::UnclosedQuote);
                m_hasBrokenQuotes = true;
                readUnquoted(position);
            }
        } else {
            readUnquoted(position);
        }
        // One cell past the limit is enough for the row to be refused.
        if (!isDelimiterAt(position) || std::ssize(m_row.cells) > limits::columns)
            return position + rowEndAt(position);
        position += m_dialect.delimiter.size();
    }
}

/// The common row, a line with no quote or escape in it, takes no branch per character. Nothing for any other.
std::optional<size_t> Splitter::splitBareLine()
{
    constexpr size_t longest = 16'000;
    static_assert(longest < limits::columns);
    if (m_dialect.delimiter.size() != 1 || !m_dialect.rowDelimiter.empty() || m_dialect.escape != 0 ||
        m_dialect.delimiter == "\n" || m_dialect.delimiter == "\r")
        return std::nullopt;
    const size_t lineFeed = m_text.substr(0, longest).find('\n');
    if (lineFeed == std::string_view::npos)
        return std::nullopt;
    const std::string_view line = m_text.substr(0, std::min(lineFeed, m_text.substr(0, lineFeed).find('\r')));
    if (line.size() + 1 < lineFeed || line.find(m_dialect.quote) != std::string_view::npos)
        return std::nullopt;
    m_ends.resize(std::max(m_ends.size(), line.size() + 1));
    uint32_t* const ends = m_ends.data();
    const char delimiter = m_dialect.delimiter.front();
    size_t count = 0;
    for (uint32_t i = 0; i < line.size(); ++i) {
        ends[count] = i;
        count += line[i] == delimiter ? 1 : 0;
    }
    ends[count] = static_cast<uint32_t>(line.size());
    for (size_t cell = 0, start = 0; cell <= count; start = ends[cell++] + 1)
        m_row.cells.emplace_back(line.data() + start, ends[cell] - start);
    return lineFeed + 1;
}

Splitter::Quoted Splitter::readQuoted(size_t& position, bool mayCrossLines)
{
    const size_t start = position + 1;
    const size_t limit = std::min(m_text.size(), start + limits::cellBytes + 1);
    bool hasEscapes = false;
    bool hasStray = false;
    bool crossedLines = false;
    for (size_t i = start; i < limit; ++i) {
        const char c = m_text[i];
        if (!m_isSpecial[static_cast<unsigned char>(c)])
            continue;
        const char following = i + 1 < m_text.size() ? m_text[i + 1] : '\0';
        const bool escapes = c == m_dialect.quote
                                 ? following == c
                                 : c == m_dialect.escape && (following == c || following == m_dialect.quote);
        if (escapes) {
            hasEscapes = true;
            ++i;
        } else if (c == m_dialect.quote) {
            const size_t after = skipSpaces(i + 1);
            if (after == m_text.size() || isDelimiterAt(after) || rowEndAt(after) > 0) {
                if (hasStray)
                    noteFlaw(Flaw::StrayQuote);
                const std::string_view raw = m_text.substr(start, i - start);
                m_row.cells.push_back(hasEscapes ? unescaped(raw, true) : raw);
                ++m_row.quotedCells;
                m_crossedLines |= crossedLines;
                m_hasBrokenQuotes |= hasStray;
                position = after;
                return Quoted::Closed;
            }
            if (!m_isLast &&
                after + std::max(m_dialect.delimiter.size(), m_dialect.rowDelimiter.size()) > m_text.size())
                return Quoted::NeedsMore;
            // A quote that opens a later cell shows that this one was never closed.
            const bool opensCell =
                !m_dialect.delimiter.empty() && m_text.substr(start, i - start).ends_with(m_dialect.delimiter);
            if (crossedLines || opensCell)
                return Quoted::Broken;
            hasStray = true;
        } else if (rowEndAt(i) > 0) {
            if (hasStray || !mayCrossLines)
                return Quoted::Broken;
            crossedLines = true;
        }
    }
    return m_isLast || limit < m_text.size() ? Quoted::Broken : Quoted::NeedsMore;
}

void Splitter::readUnquoted(size_t& position)
{
    const char* const text = m_text.data();
    const size_t size = m_text.size();
    bool hasEscapes = false;
    size_t end = position;
    for (;; ++end) {
        while (end < size && !m_isSpecial[static_cast<unsigned char>(text[end])])
            ++end;
        if (end == size || isDelimiterAt(end) || rowEndAt(end) > 0)
            break;
        if (text[end] == m_dialect.escape && end + 1 < size && m_isSpecial[static_cast<unsigned char>(text[end + 1])]) {
            hasEscapes = true;
            ++end;
        } else if (text[end] == '"' && m_dialect.quote == '"') { // An apostrophe within a word is no flaw.
            noteFlaw(Flaw::StrayQuote);
        }
    }
    const std::string_view raw(text + position, end - position);
    m_row.cells.push_back(hasEscapes ? unescaped(raw, false) : raw);
    position = end;
}

/// An unclosed quote can meet a later one, such as an inch mark, and pass for a cell of several lines. The sign is
/// that each line would be a whole row by itself, with a number where the first line has one.
Splitter::Swallowed Splitter::swallowedRows(size_t length) const
{
    if (m_usualWidth < 2)
        return Swallowed::No;
    bool isCertain = m_usualWidth > 2;
    Splitter lines(m_dialect);
    lines.m_isLast = true;
    std::vector<bool> valuesOfFirst;
    for (std::string_view rest = m_text.substr(0, length); !rest.empty();) {
        lines.m_text = rest;
        rest.remove_prefix(lines.splitCells(false).value_or(rest.size()));
        const std::vector<std::string_view>& cells = lines.m_row.cells;
        if (cells.size() != m_usualWidth)
            return Swallowed::No;
        const bool isFirst = valuesOfFirst.empty();
        bool sharesValue = isFirst;
        for (size_t i = 0; i < cells.size(); ++i) {
            if (isFirst)
                valuesOfFirst.push_back(isValue(kindOf(cells[i])));
            else
                sharesValue |= valuesOfFirst[i] && isValue(kindOf(cells[i]));
        }
        isCertain = isCertain && sharesValue;
    }
    return isCertain ? Swallowed::Yes : Swallowed::Perhaps;
}

std::string_view Splitter::unescaped(std::string_view raw, bool isQuoted)
{
    std::string& cell = m_unescaped.emplace_back();
    for (size_t i = 0; i < raw.size(); ++i) {
        if (i + 1 < raw.size()) {
            const char following = raw[i + 1];
            const bool isEscapable = isQuoted ? following == m_dialect.quote || following == m_dialect.escape
                                              : m_isSpecial[static_cast<unsigned char>(following)];
            if ((isQuoted && raw[i] == m_dialect.quote && following == raw[i]) ||
                (m_dialect.escape != 0 && raw[i] == m_dialect.escape && isEscapable))
                ++i;
        }
        cell += raw[i];
    }
    return cell;
}

void Splitter::noteFlaw(Flaw flaw)
{
    if (m_row.flaw >= flaw)
        return;
    m_row.flaw = flaw;
    m_row.flawColumn = static_cast<int>(m_row.cells.size());
}

inline size_t Splitter::skipSpaces(size_t position) const
{
    while (position < m_text.size() && m_text[position] == ' ' && !isDelimiterAt(position))
        ++position;
    return position;
}

inline bool Splitter::isDelimiterAt(size_t position) const
{
    const std::string& delimiter = m_dialect.delimiter;
    return position < m_text.size() && !delimiter.empty() && m_text[position] == delimiter.front() &&
           (delimiter.size() == 1 || m_text.substr(position).starts_with(delimiter));
}

/// The length of the row end at `position`, or 0.
inline size_t Splitter::rowEndAt(size_t position) const
{
    const std::string_view rest = m_text.substr(position);
    if (!m_dialect.rowDelimiter.empty())
        return rest.starts_with(m_dialect.rowDelimiter) ? m_dialect.rowDelimiter.size() : 0;
    if (rest.starts_with('\r'))
        return rest.starts_with("\r\n") ? 2 : 1;
    return rest.starts_with('\n') ? 1 : 0;
}

} // namespace cupel
