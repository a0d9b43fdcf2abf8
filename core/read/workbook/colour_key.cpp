#include "core/read/workbook/colour_key.h"

#include "core/base/text.h"

namespace cupel {

void ColourKey::Use::add(CellPosition cell)
{
    constexpr size_t mostCells = 200;
    if (cells.size() < mostCells)
        cells.push_back(cell);
    farthest = {std::max(farthest.row, cell.row), std::max(farthest.column, cell.column)};
}

QString ColourKey::Use::key() const
{
    const bool isApart = lone.row > farthest.row + 1 || lone.column > farthest.column + 1;
    return (!besideSwatch.isEmpty() ? besideSwatch : hasNumber && isApart ? loneWords : QString()).simplified();
}

void ColourKey::add(CellPosition cell, int fill, bool hasValue, std::string_view words)
{
    constexpr size_t longestKey = 200;
    if (fill == 0 && !hasValue)
        return;
    const bool follows = cell.row == m_last.position.row && cell.column == m_last.position.column + 1;
    if (follows && m_last.isFirst && m_last.fill != 0) {
        Use& use = m_uses[m_last.fill];
        if (!m_last.hasValue && fill == 0 && use.besideSwatch.isEmpty())
            use.besideSwatch = toQString(words.substr(0, longestKey));
        if (use.next == m_last.position)
            use.add(std::exchange(use.next, none));
    }
    if (fill != 0 && hasValue) {
        Use& use = m_uses[fill];
        use.settle();
        use.hasNumber |= words.empty();
        if (follows || words.empty())
            use.add(cell);
        else
            std::tie(use.next, use.nextWords) = std::pair(cell, toQString(words.substr(0, longestKey)));
    }
    m_last = {cell, fill, hasValue, !follows};
}

void ColourKey::Use::settle()
{
    if (next == none)
        return;
    if (lone != none)
        add(lone);
    lone = std::exchange(next, none);
    loneWords = nextWords;
}

std::vector<Aside> ColourKey::asides() const
{
    std::vector<Aside> all;
    for (auto [fill, use] : m_uses) {
        use.settle();
        const QString key = use.key();
        for (const CellPosition cell : key.isEmpty() ? std::span<const CellPosition>() : std::span(use.cells))
            all.push_back({Aside::Kind::KeyedColour, {cell.row, cell.row + 1, cell.column, cell.column + 1}, key});
    }
    return all;
}

} // namespace cupel
