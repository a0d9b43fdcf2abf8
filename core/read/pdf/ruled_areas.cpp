#include "core/read/pdf/ruled_areas.h"
#include <algorithm>
#include <set>

namespace cupel::pdf {
namespace {

bool isParted(const PrintedLine& line, const Lattice& lattice)
{
    return std::ranges::any_of(lattice.upright, [&](const Ruling& rule) {
        return rule.at > lattice.box.left() + 4 && rule.at < lattice.box.right() - 4 &&
               rule.along.overlap({line.middle(), line.middle()}) >= 0;
    });
}

/// Where rules have text on both sides, from the left.
std::vector<double> edgesOf(const Lattice& lattice, const PrintedLines& lines)
{
    Stretch text = acrossOf(lines.front().box);
    for (const PrintedLine& line : lines)
        text.take(acrossOf(line.box));
    std::vector<double> edges;
    for (const Ruling& rule : lattice.upright)
        if (rule.at > text.from + 1 && rule.at < text.to - 1 && (edges.empty() || rule.at > edges.back() + 4) &&
            std::ranges::any_of(lines, [&](const PrintedLine& line) {
                return rule.along.overlap({line.middle(), line.middle()}) >= 0;
            }))
            edges.push_back(rule.at);
    return edges;
}

/// A chart has rules and numbers too, but its numbers lie on the rules, or few and anywhere between them.
bool looksRuled(const TableArea& area, const Lattice& lattice, const PageRules& rules)
{
    int parted = 0;
    int rows = 0;
    int struck = 0;
    int runs = 0;
    for (const PrintedLine& line : area.lines) {
        parted += isParted(line, lattice) ? 1 : 0;
        rows += rules.upright.cross({line.runs.front().box.right() - 1, line.runs.back().box.left() + 1}, line.middle())
                    ? 1
                    : 0;
        for (const WordRun& run : line.runs) {
            ++runs;
            const QRectF core = run.box.adjusted(2, 0.3 * line.size, -2, -0.3 * line.size);
            struck += rules.upright.cross(acrossOf(core), core.center().y()) ||
                              rules.level.cross({core.top(), core.bottom()}, core.center().x())
                          ? 1
                          : 0;
        }
    }
    return rows >= 2 && int64_t{parted} * 2 > std::ssize(area.lines) && struck * 5 < runs;
}

} // namespace

std::vector<PrintedTable> takeRuledTables(std::vector<PrintedWord>& words, const PageRules& rules,
                                          const FieldReader& fields)
{
    std::vector<Lattice> lattices = latticesOf(rules);
    std::erase_if(lattices,
                  [](const Lattice& lattice) { return lattice.box.width() < 40 || lattice.box.height() < 12; });
    std::ranges::sort(lattices, {}, [](const Lattice& lattice) { return lattice.box.width() * lattice.box.height(); });
    std::vector<PrintedTable> tables;
    for (const Lattice& lattice : lattices) {
        std::vector<PrintedWord> inside;
        std::ranges::copy_if(words, std::back_inserter(inside),
                             [&](const PrintedWord& word) { return lattice.box.contains(word.box.center()); });
        const PrintedLines lines = linesOf(inside, rules.upright);
        const auto isApart = [&](const PrintedLine& line) {
            return !isParted(line, lattice) && (line.runs.size() <= 2 || !fields.fieldsOf(line).empty()) &&
                   !line.hasValues();
        };
        // Fields in a row of their own, or a stretch with no rules, may part two tables in one frame.
        for (auto first = lines.begin(); (first = std::find_if_not(first, lines.end(), isApart)) != lines.end();) {
            auto end = first + 1;
            for (auto line = end;
                 line != lines.end() && (!isApart(*line) || (line - end < 3 && fields.fieldsOf(*line).size() < 2));
                 ++line)
                end = isApart(*line) ? end : line + 1;
            TableArea area{{first, end}, lattice.box};
            area.edges = edgesOf(lattice, area.lines);
            if (first != lines.begin())
                area.box.setTop(((first - 1)->box.bottom() + first->box.top()) / 2);
            if (end != lines.end())
                area.box.setBottom((end->box.top() + (end - 1)->box.bottom()) / 2);
            first = end;
            if (area.edges.empty() || !looksRuled(area, lattice, rules))
                continue;
            PrintedTable table = tableIn(std::move(area), rules);
            if (table.columns.size() < 2 || looksLikeChart(table) ||
                table.cells.size() * 4 < table.rowCount * std::min<size_t>(table.columns.size(), 8))
                continue;
            std::erase_if(words, [&](const PrintedWord& word) { return table.box.contains(word.box.center()); });
            tables.push_back(std::move(table));
        }
    }
    return tables;
}

} // namespace cupel::pdf
