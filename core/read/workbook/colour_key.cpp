#include "core/read/workbook/colour_key.h"

#include "core/base/text.h"

namespace cupel {

void ColourKey::add(CellPosition cell, int fill, bool hasValue, std::string_view words)
{
    constexpr size_t mostCells = 200;
    constexpr size_t longestKey = 200;
    if (fill == 0 && !hasValue)
        return;
    const bool follows = cell.row == m_last.position.row && cell.column == m_last.position.column + 1;
    if (follows && m_last.isFirst && m_last.fill != 0) {
        Use& use = m_uses[m_last.fill];
        use.lastAlone.clear();
        if (!m_last.hasValue && fill == 0 && use.besideSwatch.isEmpty())
            use.besideSwatch = toQString(words.substr(0, longestKey));
    }
    if (fill != 0 && hasValue) {
        Use& use = m_uses[fill];
        const bool isBelowUses = use.hasNumber && cell.row > use.lastRow + 1;
        use.lastAlone = follows || !isBelowUses ? QString() : toQString(words.substr(0, longestKey));
        if (use.cells.size() < mostCells && use.lastAlone.isEmpty())
            use.cells.push_back(cell);
        use.hasNumber |= words.empty();
        use.lastRow = cell.row;
    }
    m_last = {cell, fill, hasValue, !follows};
}

std::vector<Aside> ColourKey::asides() const
{
    std::vector<Aside> all;
    for (const auto& [fill, use] : m_uses) {
        const QString key = (use.besideSwatch.isEmpty() ? use.lastAlone : use.besideSwatch).simplified();
        for (const CellPosition cell : key.isEmpty() ? std::span<const CellPosition>() : std::span(use.cells))
            all.push_back({Aside::Kind::KeyedColour, {cell.row, cell.row + 1, cell.column, cell.column + 1}, key});
    }
    return all;
}

} // namespace cupel
