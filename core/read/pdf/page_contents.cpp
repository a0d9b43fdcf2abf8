#include "core/read/pdf/page_contents.h"
#include "core/read/pdf/drawn_tables.h"
#include "core/read/pdf/open_areas.h"
#include "core/read/pdf/ruled_areas.h"

namespace cupel::pdf {
namespace {

/// Numbers under or over a table's columns, or one after a label, are likely to be results. Those of a chart are not.
bool looksLikeRow(const PrintedLine& line, const std::vector<PrintedTable>& tables, const PrintedTable* before)
{
    const auto isInLine = [&](const PrintedTable& table) {
        const auto inColumns = std::ranges::count_if(line.runs, [&](const WordRun& run) {
            return std::ranges::count_if(table.columns,
                                         [&](const Stretch& column) { return column.overlap(run.across()) > 0; }) == 1;
        });
        return inColumns * 3 >= std::ssize(line.runs) * 2 && inColumns * 2 > std::ssize(table.columns);
    };
    const auto surrounds = [&](const PrintedTable& table) { return table.box.contains(line.box.center()); };
    return std::ranges::count(line.runs, WordRun::Kind::Number, &WordRun::kind) > 0 &&
           (std::ranges::any_of(tables, surrounds) ||
            (line.runs.size() > 1 && !goesOn({}, line.runs.front().text) &&
             (std::ranges::any_of(tables, isInLine) || (before && isInLine(*before)))) ||
            (line.runs.size() > 2 && line.runs.front().kind == WordRun::Kind::Words &&
             !line.runs.front().text.front().isLower() && line.hasValues()));
}

} // namespace

PageContents contentsOf(TidyPage& page, const PageHints& hints, const PrintedTable* before)
{
    const FieldReader reader(hints.fields);
    PageContents contents{page.printed.number};
    for (const DrawnTable& drawn : hints.tables)
        std::ranges::move(takeDrawnTables(page, drawn), std::back_inserter(contents.tables));
    std::vector<PrintedTable> found = takeRuledTables(page.printed.words, page.rules, reader);
    PrintedLines lines = linesOf(std::move(page.printed.words), page.rules.upright);
    for (const PrintedLine& line : takeProse(lines, page.rules.level))
        contents.lines.push_back({line.box, line.size, line.text()});
    std::ranges::move(takeOpenTables(lines, page.rules, reader, before), std::back_inserter(found));
    for (PrintedTable& table : found)
        if (std::vector<PrintedField> fields = reader.fieldsOf(table); fields.empty())
            contents.tables.push_back(std::move(table));
        else
            contents.lines.push_back({table.box, fields.front().box.height(), {}, std::move(fields)});
    for (const PrintedLine& line : lines) {
        LooseLine& loose =
            contents.lines.emplace_back(LooseLine{line.box, line.size, line.text(), reader.fieldsOf(line)});
        loose.looksLikeRow = loose.fields.empty() && looksLikeRow(line, contents.tables, before);
    }
    for (LooseLine& line : contents.lines)
        for (PrintedField& field : line.fields)
            field.page = contents.page;
    std::ranges::stable_sort(contents.tables, {}, [](const PrintedTable& table) { return table.box.top(); });
    std::ranges::stable_sort(contents.lines, {}, [](const LooseLine& line) { return line.box.top(); });
    return contents;
}

} // namespace cupel::pdf
