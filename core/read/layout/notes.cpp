#include "core/read/layout/notes.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/body.h"

namespace cupel {
namespace {

constexpr size_t mostLeftOut = 200;

/// Without an earlier table whose header starts with the same name, and all that is above it.
Lines belowOtherTable(Lines lines, std::string_view firstName)
{
    for (size_t header = lines.size(); header-- > 0;) {
        size_t end = header + 1;
        while (end < lines.size() && lines[end].filled > 1 && !lines[end].isAfterGap)
            ++end;
        if (end > header + 1 && lines[header].filled > 1 && lines[header].isNames() &&
            lines[header].label() == firstName)
            return lines.subspan(end);
    }
    return lines;
}

/// JSON and XML have no titles. There a note is a field, which every record repeats.
std::vector<Note> notesInFields(const SheetView& sheet, const Layout& layout)
{
    static const NameTest isOfNotes("names of fields of notes");
    std::vector<Note> notes;
    const int64_t first = layout.firstRecordLine();
    const int64_t last = sheet.endLine(layout) - 1;
    for (int64_t lane = layout.firstLane; last > first && lane < sheet.endLane(layout); ++lane) {
        const auto textAt = [&](int64_t line) { return toQString(sheet.cell(layout.cellAt(line, lane))).simplified(); };
        if (const QString text = textAt(first); text.count(' ') > 1 && isOfNotes(textAt(layout.firstLine)) &&
                                                text == textAt(last) && text == textAt((first + last + 1) / 2))
            notes.push_back({layout.cellAt(first, lane), text});
    }
    return notes;
}

} // namespace

std::vector<Note> notesOf(const SheetView& sheet, const Layout& layout)
{
    constexpr int64_t reach = 30;
    std::vector<Note> notes = sheet.grid.hasOwnHeader ? notesInFields(sheet, layout) : std::vector<Note>();
    const auto add = [&](const Line& line, bool isAmongRecords) {
        QStringList cells;
        for (const std::string& cell : line.cells)
            cells << toQString(cell);
        if ((line.filled <= 2 || (line.isLabelled() && !isAmongRecords)) && line.count(CellKind::Word) > 0)
            notes.push_back({layout.cellAt(line.index, layout.firstLane + static_cast<int64_t>(line.firstFilled)),
                             cells.join(' ').simplified(), isAmongRecords});
    };
    const std::vector<Line> read =
        readLines(sheet, layout, std::max<int64_t>(0, layout.firstLine - reach), layout.firstLine);
    const Lines above =
        read.empty() ? Lines()
                     : belowOtherTable(read, trimmed(sheet.cell(layout.cellAt(layout.firstLine, layout.firstLane))));
    for (auto line = above.rbegin(); line != above.rend(); ++line) {
        if (line->filled > 2 && line->count(CellKind::Value) > 0 && !line->isLabelled())
            break;
        add(*line, false);
    }
    // A comment is no line of the table, but may say how to read it.
    for (int64_t row = std::max<int64_t>(0, layout.firstLine - reach); row < layout.firstLine && !layout.isTransposed;
         ++row)
        if (const std::string_view text = sheet.grid.isIdle(row) ? sheet.cell({row, 0}) : "";
            std::ranges::any_of(text, isLetter))
            notes.push_back({{row, 0}, toQString(text).simplified()});
    Layout header = layout;
    header.endLine = layout.firstRecordLine();
    for (const Aside& aside : sheet.grid.asides)
        if (const CellPosition cell{aside.area.firstRow, static_cast<int>(aside.area.firstColumn)};
            aside.kind == Aside::Kind::TextBox)
            notes.push_back({cell, aside.text});
        else if (aside.kind == Aside::Kind::Comment && !aside.text.isEmpty() && header.area().contains(cell))
            notes.push_back({cell, toQString(sheet.cell(cell)).simplified() + " (" + aside.text + ')'});
    if (layout.leftOut.empty() || layout.leftOut.size() > mostLeftOut)
        return notes;
    const auto isRecord = [&](int64_t line) {
        return line != layout.unitLine && !layout.isLeftOut(line) && (layout.isTransposed || !sheet.grid.isIdle(line));
    };
    int64_t first = layout.firstRecordLine();
    int64_t last = sheet.endLine(layout) - 1;
    while (first < last && !isRecord(first))
        ++first;
    while (last > first && !isRecord(last))
        --last;
    const std::vector<Line> names = readLines(sheet, layout, layout.firstLine, layout.firstRecordLine());
    for (const int64_t index : layout.leftOut)
        for (const Line& line : readLines(sheet, layout, index, index + 1))
            if (std::ranges::count(names, line.cells, &Line::cells) == 0 &&
                !std::ranges::binary_search(layout.shape.unitLines, index))
                add(line, index > first && index < last);
    return notes;
}

std::optional<Line> lineOfLimits(const SheetView& sheet, const Layout& layout)
{
    constexpr int64_t reach = 3;
    if (layout.leftOut.size() > mostLeftOut)
        return std::nullopt;
    std::vector<Line> lines =
        readLines(sheet, layout, std::max<int64_t>(0, layout.firstLine - reach), layout.firstLine);
    for (const int64_t index : layout.leftOut)
        std::ranges::move(readLines(sheet, layout, index, index + 1), std::back_inserter(lines));
    std::erase_if(lines, std::not_fn(isLineOfLimits));
    return lines.size() == 1 ? std::optional(lines.front()) : std::nullopt;
}

} // namespace cupel
