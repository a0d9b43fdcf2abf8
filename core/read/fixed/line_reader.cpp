#include "core/read/fixed/line_reader.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <algorithm>

namespace cupel {

Result<std::optional<std::string_view>> LineReader::next()
{
    while (true) {
        const std::string_view rest = std::string_view(m_text).substr(m_start);
        const size_t size = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin();
        if (rest.empty() && m_stream.atEnd())
            return std::nullopt;
        // One more character tells CR from CR LF.
        if (size + 1 < rest.size() || m_stream.atEnd()) {
            m_start += std::min(rest.size(), size + (rest.substr(size).starts_with("\r\n") ? 2 : 1));
            ++m_number;
            return withoutControls(rest.substr(0, size));
        }
        if (size > limits::rowBytes)
            return fail(
                tr("The line is longer than %1 MiB, which is the limit.").arg(limits::rowBytes / limits::mebibyte),
                tr("Ask for a file with one record on each line."), {}, tr("line %1").arg(m_number + 1));
        m_text.erase(0, std::exchange(m_start, 0));
        CUPEL_TRY(m_stream.readInto(m_text));
    }
}

std::string_view withoutControls(std::string_view line)
{
    consume(line, "\f");
    if (line.ends_with('\x1a'))
        line.remove_suffix(1);
    return line;
}

void CharacterLine::assign(std::string_view line)
{
    m_line = line;
    m_offsets.clear();
    if (isAscii(line))
        return;
    for (size_t offset = 0; offset < line.size(); ++offset)
        if ((static_cast<unsigned char>(line[offset]) & 0xc0) != 0x80)
            m_offsets.push_back(offset);
}

std::string_view CharacterLine::slice(size_t start, size_t end) const
{
    return m_line.substr(offsetOf(start), offsetOf(end) - offsetOf(start));
}

size_t CharacterLine::offsetOf(size_t position) const
{
    if (m_offsets.empty())
        return std::min(position, m_line.size());
    return position < m_offsets.size() ? m_offsets[position] : m_line.size();
}

} // namespace cupel
