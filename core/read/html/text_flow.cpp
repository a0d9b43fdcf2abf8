#include "core/read/html/text_flow.h"

#include "core/base/text.h"
#include "core/read/html/tags.h"

namespace cupel {

void TextFlow::add(std::string_view text, Lettering lettering, bool keepsSpaces)
{
    while (!text.empty()) {
        if (!keepsSpaces && text.front() <= ' ' && htmlSpaces.find(text.front()) != std::string_view::npos) {
            m_awaitsSpace = !m_text.empty() && m_text.back() != '\n';
            text.remove_prefix(1);
            continue;
        }
        if (consume(text, "\u00ad")) // a soft hyphen
            continue;
        if (std::exchange(m_awaitsSpace, false))
            m_text += ' ';
        if (lettering != (m_runs.empty() ? Lettering() : m_runs.back().lettering)) {
            m_runs.push_back({m_text.size(), lettering});
            m_hasLettering = true;
        }
        if (consume(text, "\u00a0")) {
            m_text += ' ';
        } else {
            m_text += text.front();
            text.remove_prefix(1);
        }
    }
}

void TextFlow::endLine()
{
    if (!m_text.empty() && m_text.back() != '\n')
        addLineBreak();
}

void TextFlow::addLineBreak()
{
    m_awaitsSpace = false;
    if (!m_runs.empty() && m_runs.back().lettering != Lettering())
        m_runs.push_back({m_text.size(), Lettering()});
    m_text += '\n';
}

void TextFlow::endBlock(bool isHeading)
{
    std::string buffer;
    const std::string_view text = trimmed(lettered({m_text}, {}, m_runs, buffer).text);
    if (!text.empty())
        m_blocks.push_back({std::string(text), isHeading});
    m_text.clear();
    m_runs.clear();
    m_awaitsSpace = false;
}

void TextFlow::addTable(std::shared_ptr<const HtmlTable> table)
{
    endBlock();
    m_blocks.push_back({.table = std::move(table)});
}

HtmlBlocks TextFlow::takeBlocks()
{
    endBlock();
    return std::move(m_blocks);
}

std::string joinedText(const HtmlBlocks& blocks)
{
    std::string joined;
    const auto append = [&](char separator, std::string_view text) {
        if (!text.empty())
            joined.append(joined.empty() ? 0 : 1, separator).append(text);
        return !text.empty();
    };
    for (const HtmlBlock& block : blocks) {
        append('\n', block.text);
        if (!block.table || block.table->isData || block.table->isHidden)
            continue;
        append('\n', block.table->caption);
        for (const HtmlRow& row : block.table->rows) {
            bool isBegun = false;
            for (size_t cell = row.firstCell; cell < row.endCell && !row.isHidden; ++cell)
                if (!block.table->cells[cell].isHidden)
                    isBegun |= append(isBegun ? ' ' : '\n', block.table->texts[cell]);
        }
    }
    return joined;
}

} // namespace cupel
