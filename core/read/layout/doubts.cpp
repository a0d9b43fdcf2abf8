#include "core/read/layout/doubts.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/body.h"
#include "core/read/layout/notes.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/arrangement.h"

namespace cupel {

namespace {

/// Round amounts add up to one another by chance.
bool isRound(const QString& amount)
{
    static const QRegularExpression round(R"(^\D*\d\W?\d?(?:\W?0)*\D*$)");
    return amount.contains(round) && amount.endsWith('0');
}

} // namespace

std::vector<int64_t> doubtfulLines(const SheetView& sheet, const Layout& layout, std::span<const Layout> tables)
{
    constexpr int64_t reach = 60;
    const std::vector<Line> top =
        readLines(sheet, layout, layout.firstLine, layout.firstLine + std::max(1, layout.headerLines));
    if (top.empty())
        return {};
    Layout frame = layout;
    frame.endLine = Area::open;
    const auto isWide = [&](const Line& line) {
        return line.filled * 4 >= top.back().filled * 3 && !line.isLabelled();
    };
    const auto hasValues = [](const Line& line) { return line.count(CellKind::Value) > 0; };
    std::vector<int64_t> lines;
    const std::vector<Line> records = readLines(sheet, layout, layout.firstRecordLine(), layout.firstRecordLine() + 4);
    const int usualValues = records.empty() ? 0 : records.back().count(CellKind::Value);
    const auto addOutside = [&](int64_t first, int64_t end, int leastCells) {
        for (const Line& line : readLines(sheet, frame, first, end)) {
            const CellPosition cell =
                layout.cellAt(line.index, layout.firstLane + static_cast<int64_t>(line.firstFilled));
            const bool isTaken =
                std::ranges::any_of(tables, [&](const Layout& table) { return table.area().contains(cell); });
            const bool isCodedAlike = !records.empty() && line.filled > 1 &&
                                      std::ranges::any_of(line.label(), isDigit) &&
                                      line.kinds[line.firstFilled] == CellKind::Word &&
                                      patternOf(line.label()) == patternOf(records.back().label());
            if (!isTaken && (line.filled >= leastCells || isCodedAlike) && !endsWithPageNumber(line) && isWide(line) &&
                hasValues(line) &&
                (line.index > layout.firstLine ||
                 (line.count(CellKind::Value) * 2 > usualValues && line.filled <= top.back().filled + 1)))
                lines.push_back(line.index);
        }
    };
    // Two cells above a table are mostly a label and its value.
    addOutside(std::max<int64_t>(0, layout.firstLine - reach), layout.firstLine, 3);
    const std::vector<TotalCheck> totals =
        layout.shape.isSet() && !layout.leftOut.empty() ? arrange(sheet, layout).totals : checkTotals(sheet, layout);
    const auto cellsAt = [&](int64_t index) {
        const std::vector<Line> one = index < 0 ? std::vector<Line>() : readLines(sheet, layout, index, index + 1);
        return one.empty() ? std::vector<std::string>() : one.front().cells;
    };
    const std::vector<Line> titles =
        readLines(sheet, layout, std::max<int64_t>(0, layout.firstLine - reach), layout.firstLine);
    for (const int64_t index : layout.leftOut) {
        for (const Line& line : readLines(sheet, layout, index, index + 1)) {
            const bool isRepeat = line.cells == top.front().cells || line.cells == cellsAt(layout.unitLine) ||
                                  std::ranges::count(titles, line.cells, &Line::cells) > 0 ||
                                  std::ranges::binary_search(layout.shape.unitLines, index) ||
                                  (endsWithPageNumber(line) && std::ranges::any_of(titles, endsWithPageNumber));
            const auto isOfLine = [&](const TotalCheck& total) {
                return layout.lineOf(total.cell) == index &&
                       (!isRound(total.stated) || line.filled < top.back().filled || hasTotalWord(line.label()) ||
                        totals.front().cell.row != totals.back().cell.row);
            };
            const bool isTotal = isPlainTotal(line) || std::ranges::any_of(totals, isOfLine);
            // A lone text with records below it may be a heading that says something of them.
            const bool isHeading = line.filled == 1 && !statesUnit(line) && !isMarkedAsComment(line) &&
                                   !line.label().starts_with('#') && std::ranges::any_of(line.label(), isLetter) &&
                                   !layout.isLeftOut(index + 1) && !cellsAt(index + 1).empty();
            const bool isRule = line.label().find_first_not_of("-=_") == std::string::npos && line.label().size() > 2 &&
                                !hasValues(line);
            // A record may be called Trading Standards or City limits.
            static const QRegularExpression mayBeName = WordList("ends of names like standards").pattern("%1$");
            const bool isNamedSo = isStandardOrBalance(line) && !toQString(line.label()).contains(mayBeName);
            static const QRegularExpression tax = WordList("taxes").pattern("^%1");
            const bool isTax =
                layout.isLeftOut(index - 1) && layout.isLeftOut(index + 1) && toQString(line.label()).contains(tax);
            if (!isRepeat && !isTotal && !isTax && !isRule && !isStatistic(line) &&
                !((line.label() == "n" || line.label() == "s") && layout.isLeftOut(index - 1)) && !isMarkOfPage(line) &&
                !numbersColumns(line) && !isNamedSo &&
                (isHeading || (!line.isLabelled() && (hasValues(line) || (line.filled > 2 && isWide(line))))))
                lines.push_back(index);
        }
    }
    addOutside(layout.endLine, layout.endLine + reach, 2);
    if (const std::optional<Line> limits = lineOfLimits(sheet, layout))
        std::erase(lines, limits->index);
    return lines;
}

} // namespace cupel
