#include "core/base/position.h"

#include <QRegularExpression>

#include <array>
#include <charconv>

namespace cupel {
namespace {

/// Each part counts from 1, and is 0 where the name leaves it out.
struct Corner {
    int64_t row = 0;
    int column = 0;
};

std::optional<Corner> parseCorner(const QString& name)
{
    static const QRegularExpression pattern(R"(^\$?([A-Z]{0,4})\$?([1-9][0-9]{0,8})?$)");
    const QRegularExpressionMatch match = pattern.match(name.trimmed().toUpper());
    if (!match.hasMatch())
        return std::nullopt;
    Corner corner{.row = match.captured(2).toLongLong()};
    for (const QChar letter : match.captured(1))
        corner.column = corner.column * 26 + (letter.unicode() - 'A' + 1);
    return corner;
}

} // namespace

std::string columnLetters(int column)
{
    std::string letters;
    for (int rest = column + 1; rest > 0; rest = (rest - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
    return letters;
}

std::string cellName(CellPosition cell)
{
    std::array<char, 32> name{};
    char* end = name.data();
    if (cell.column >= 0 && cell.column < 26)
        *end++ = static_cast<char>('A' + cell.column);
    else
        end = std::ranges::copy(columnLetters(cell.column), end).out;
    return {name.data(), std::to_chars(end, name.data() + name.size(), cell.row + 1).ptr};
}

std::optional<CellPosition> parseCell(const QString& name)
{
    const std::optional<Corner> corner = parseCorner(name);
    if (!corner || corner->row == 0 || corner->column == 0)
        return std::nullopt;
    return CellPosition{corner->row - 1, corner->column - 1};
}

std::optional<Area> parseArea(const QString& range)
{
    const std::optional<Corner> first = parseCorner(range.section(':', 0, 0));
    const std::optional<Corner> last = parseCorner(range.section(':', 1));
    if (!first || !last)
        return std::nullopt;
    const Area area{std::max<int64_t>(0, first->row - 1), last->row > 0 ? last->row : Area::open,
                    std::max(0, first->column - 1), last->column > 0 ? last->column : Area::open};
    return area.firstRow < area.endRow && area.firstColumn < area.endColumn ? std::optional(area) : std::nullopt;
}

QString areaName(const Area& area)
{
    std::string last = area.endColumn == Area::open ? "" : columnLetters(static_cast<int>(area.endColumn) - 1);
    if (area.endRow != Area::open)
        last += std::to_string(area.endRow);
    const std::string first = cellName({area.firstRow, static_cast<int>(area.firstColumn)});
    return QString::fromStdString(last.empty() ? first : first + ':' + last);
}

} // namespace cupel
