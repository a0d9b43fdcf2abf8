#include "core/read/workbook/sheet_writer.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/packed/unpack_ratio.h"
#include "core/read/workbook/refusals.h"

namespace cupel {
namespace {

/// Rows are written once they hold this much, so a small sheet may list its cells in any order.
constexpr size_t batchCells = 16'384;
constexpr size_t batchBytes = 8 * limits::mebibyte;

} // namespace

void SheetWriter::beginSheet(const QString& name)
{
    m_grids.beginSheet(name);
    m_columnCount = 0;
    m_merges.clear();
    m_hidden.clear();
}

Status SheetWriter::endSheet()
{
    CUPEL_TRY(writeHeld());
    for (Area area : m_merges) {
        area.endRow = std::min(area.endRow, m_grids.row());
        area.endColumn = std::min<int64_t>(area.endColumn, m_columnCount);
        const int64_t height = area.endRow - area.firstRow;
        const int64_t width = area.endColumn - area.firstColumn;
        if (height > 0 && width > 0 && height * width > 1)
            m_grids.addMerge(area);
    }
    return m_grids.endSheet();
}

Status SheetWriter::put(CellPosition position, CellText cell)
{
    if (cell.text.empty() || !wantsRows())
        return {};
    if (position.row >= rowLimit || position.column >= limits::columns)
        return damagedCell(position, tr("a cell lies beyond the edge of any sheet"));
    if (position.row < m_grids.row())
        return damagedCell(position, tr("its rows are out of order"));
    if (m_heldText.size() + cell.text.size() + m_held.size() * sizeof(HeldCell) > limits::wholeFileBytes)
        return fail(tr("The sheet is too large to hold in memory."), tr("Split it, or ask for it as CSV."));
    m_held.push_back({static_cast<int>(position.row), position.column, static_cast<uint32_t>(m_heldText.size()),
                      static_cast<uint32_t>(cell.text.size()), cell.isNumber, cell.isShownScaled});
    m_heldText += cell.text;
    return spend(std::ssize(cell.text) + 1);
}

Status SheetWriter::checkRepeat(int64_t copies, CellText cell) const
{
    constexpr int64_t heldBytes = sizeof(HeldCell);
    return checkUnpackRatio(m_spentBytes + (std::ssize(m_held) + copies) * heldBytes + copies * std::ssize(cell.text),
                            m_fileBytes);
}

void SheetWriter::hideRows(int64_t first, int64_t count)
{
    int64_t& end = isHidden(first - 1) ? std::prev(m_hidden.upper_bound(first))->second : m_hidden[first];
    end = std::max(end, first + count);
}

bool SheetWriter::isHidden(int64_t row) const
{
    const auto next = m_hidden.upper_bound(row);
    return next != m_hidden.begin() && row < std::prev(next)->second;
}

Status SheetWriter::rowsAreComplete()
{
    return m_held.size() >= batchCells || m_heldText.size() >= batchBytes ? writeHeld() : Status();
}

Status SheetWriter::writeHeld()
{
    const auto place = [](const HeldCell& cell) { return std::pair(cell.row, cell.column); };
    if (!std::ranges::is_sorted(m_held, {}, place))
        std::ranges::stable_sort(m_held, {}, place);
    for (auto cell = m_held.begin(); cell != m_held.end() && wantsRows();) {
        bool awaitsFlaw = isHidden(m_grids.row());
        for (; cell != m_held.end() && cell->row == m_grids.row(); ++cell) {
            if (cell + 1 != m_held.end() && place(cell[1]) == place(*cell))
                continue;
            const std::string_view text(m_heldText.data() + cell->offset, cell->size);
            m_grids.setCell(cell->column, {text, cell->isNumber, cell->isShownScaled});
            if (awaitsFlaw && !isBlank(text)) {
                m_grids.noteFlaw({cell->row, cell->column}, Flaw::HiddenRow);
                awaitsFlaw = false;
            }
            m_columnCount = std::max(m_columnCount, cell->column + 1);
        }
        CUPEL_TRY(m_grids.endRow());
        CUPEL_TRY(spend(1));
    }
    m_held.clear();
    m_heldText.clear();
    return {};
}

Status SheetWriter::spend(int64_t bytes)
{
    m_spentBytes += bytes;
    return checkUnpackRatio(m_spentBytes, m_fileBytes);
}

} // namespace cupel
