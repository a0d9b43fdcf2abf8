#pragma once

#include "core/read/html/page.h"
#include "core/read/workbook/lettering.h"

namespace cupel {

/// Gathers the content of a page or a cell, with white space as a browser shows it.
class TextFlow {
public:
    /// A space that does not break becomes a plain one, and is not joined with its neighbours.
    void add(std::string_view text, Lettering lettering, bool keepsSpaces = false);
    /// What comes next starts a line.
    void endLine();
    void addLineBreak();
    /// Makes a block of the text so far, with its raised, lowered and struck parts spelled.
    void endBlock(bool isHeading = false);
    void addTable(std::shared_ptr<const HtmlTable> table);

    /// Of the text that is in no block yet.
    bool endsWith(char c) const { return m_text.ends_with(c); }
    bool hasLettering() const { return m_hasLettering; }
    HtmlBlocks takeBlocks();

private:
    HtmlBlocks m_blocks;
    std::string m_text;
    TextRuns m_runs;
    bool m_awaitsSpace = false;
    bool m_hasLettering = false;
};

/// The blocks as one cell's text. Tables of data are left out, since each is a sheet.
std::string joinedText(const HtmlBlocks& blocks);

} // namespace cupel
