#include "core/read/html/page_sheets.h"

#include "core/base/text.h"
#include "core/read/shape/sheet_lines.h"

#include <algorithm>

namespace cupel {
namespace {

bool isDataBlock(const HtmlBlock& block)
{
    return block.table && block.table->isData;
}

bool hasText(const HtmlTable& table)
{
    return !table.texts.bytes().empty();
}

void addBlocks(const HtmlBlocks& blocks, bool takesOnlyData, HtmlBlocks& flat);

/// A row with no table in it stays a row, so that a label keeps its value beside it.
void addLayoutRow(const HtmlTable& table, const HtmlRow& row, HtmlBlocks& flat)
{
    const auto content = table.contents.lower_bound(row.firstCell);
    const bool holdsTable = content != table.contents.end() && content->first < row.endCell;
    std::string line;
    for (size_t cell = row.firstCell; cell < row.endCell; ++cell) {
        const std::string_view text = table.texts[cell];
        const bool isHidden = row.isHidden || table.cells[cell].isHidden;
        if (const auto found = table.contents.find(cell); found != table.contents.end())
            addBlocks(found->second, isHidden, flat);
        else if (!isHidden && !text.empty() && holdsTable)
            flat.push_back({std::string(text)});
        else if (!isHidden && !text.empty())
            line.append(line.empty()                                           ? ""
                        : text.find('\n') != text.npos && !line.ends_with(':') ? "\n"
                                                                               : "\t")
                .append(text);
    }
    if (!line.empty())
        flat.push_back({std::move(line)});
}

bool hasLabelledLines(const HtmlTable& table)
{
    for (size_t cell = 0; cell < table.cells.size(); ++cell)
        if (const std::string_view text = table.texts[cell];
            text.find('\n') != text.npos && text.find(':') != text.npos)
            return true;
    return false;
}

/// Takes apart the tables that only lay out a page.
void addBlocks(const HtmlBlocks& blocks, bool takesOnlyData, HtmlBlocks& flat)
{
    for (const HtmlBlock& block : blocks) {
        const HtmlTable* table = block.table.get();
        if (table == nullptr) {
            if (!takesOnlyData)
                flat.push_back(block);
        } else if (table->isData || table->isHidden || takesOnlyData) {
            if (table->isData)
                flat.push_back(block);
            for (const auto& [cell, content] : table->contents)
                addBlocks(content, true, flat);
        } else if (table->contents.empty() && !hasLabelledLines(*table)) {
            if (hasText(*table))
                flat.push_back(block);
        } else {
            if (!table->caption.empty())
                flat.push_back({table->caption, true});
            for (const HtmlRow& row : table->rows)
                addLayoutRow(*table, row, flat);
        }
    }
}

bool holdsAnyTable(const HtmlBlocks& page)
{
    return std::ranges::any_of(page, [](const HtmlBlock& block) { return block.table && hasText(*block.table); });
}

bool haveOneHeader(const HtmlTable& a, const HtmlTable& b)
{
    const auto namesOf = [](const HtmlTable& table) {
        std::vector<std::string_view> names;
        for (size_t cell = 0; !table.rows.empty() && cell < table.rows.front().endCell; ++cell)
            names.push_back(table.texts[cell]);
        return names;
    };
    return namesOf(a) == namesOf(b);
}

/// Whether a line such as `Sample: S-1` stands over the table.
bool hasFieldAbove(std::span<const HtmlBlock> above, const HtmlTable& table)
{
    const auto isField = [](std::string_view text) { return !labelIn(text.substr(0, text.find('\n'))).empty(); };
    return isField(table.caption) || std::ranges::any_of(above, [&](const HtmlBlock& block) {
               return isField(block.table && !block.table->cells.empty() ? block.table->texts[0] : block.text);
           });
}

QString nameFor(std::span<const HtmlBlock> above, const HtmlTable& table)
{
    constexpr qsizetype mostCharacters = 60;
    std::string_view name = table.caption;
    for (auto block = above.rbegin(); block != above.rend() && name.empty(); ++block)
        if (block->isHeading)
            name = block->text;
    QString shown = toQString(name).simplified().left(mostCharacters).trimmed();
    shown.chop(!shown.isEmpty() && shown.back().isHighSurrogate() ? 1 : 0);
    return shown;
}

} // namespace

bool isHeaderAlone(const HtmlTable& table)
{
    constexpr size_t mostRows = 4;
    for (size_t cell = 0; cell < table.cells.size(); ++cell)
        if (!table.cells[cell].isHeader && !table.texts[cell].empty())
            return false;
    return table.rows.size() <= mostRows;
}

std::vector<HtmlSheet> sheetsOfPage(const HtmlBlocks& page)
{
    HtmlBlocks flat;
    addBlocks(page, false, flat);
    std::vector<HtmlSheet> sheets;
    auto start = flat.begin();
    bool startsWithHeading = false;
    const HtmlTable* lastWithField = nullptr;
    for (auto block = flat.begin(); block != flat.end(); ++block) {
        if (!isDataBlock(*block))
            continue;
        const auto next = std::next(block);
        if (next != flat.end() && isDataBlock(*next) && isHeaderAlone(*block->table) &&
            !next->table->cells.front().isHeader)
            continue;
        // What comes between a table and the next heading is its notes, unless tables have text above their headings.
        const auto heading = std::find_if(start, block, [](const HtmlBlock& one) { return one.isHeading; });
        if (startsWithHeading && heading != block)
            sheets.back().blocks.insert(sheets.back().blocks.end(), std::exchange(start, heading), heading);
        startsWithHeading = heading != block && heading == start;
        const bool hasField = hasFieldAbove({start, block}, *block->table);
        if (hasField && lastWithField && haveOneHeader(*lastWithField, *block->table)) {
            sheets.back().name.clear();
            sheets.back().blocks.insert(sheets.back().blocks.end(), start, next);
        } else {
            sheets.push_back({nameFor({start, block}, *block->table), {start, next}});
        }
        lastWithField = hasField ? block->table.get() : nullptr;
        start = next;
    }
    if (sheets.empty() && holdsAnyTable(page))
        sheets.emplace_back();
    if (!sheets.empty())
        sheets.back().blocks.insert(sheets.back().blocks.end(), start, flat.end());
    return sheets;
}

} // namespace cupel
