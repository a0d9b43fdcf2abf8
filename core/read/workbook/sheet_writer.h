#pragma once

#include "core/read/grid_builder.h"

#include <map>

namespace cupel {

/// Lays a workbook's scattered cells out in grids. A grid ends at its last row and column with a value,
/// so empty and merely styled cells cost nothing.
class SheetWriter {
public:
    /// As large as any spreadsheet program's sheets.
    static constexpr int64_t rowLimit = int64_t{1} << 24;

    /// Repeats and shared strings unpack too, so what is written is held to a multiple of `fileBytes`.
    SheetWriter(GridBuilder& grids, int64_t fileBytes) : m_grids(grids), m_fileBytes(fileBytes) {}

    void beginSheet(const QString& name);
    Status endSheet();

    /// Holds a cell until its row is written. Cells may come in any order; of two in one place the later counts.
    Status put(CellPosition position, CellText cell);

    /// Refuses at once a repeat whose copies, which are all held, would pass the limit.
    Status checkRepeat(int64_t copies, CellText cell) const;

    /// Those of these rows that hold something get Flaw::HiddenRow. Call it before their cells are written.
    void hideRows(int64_t first, int64_t count = 1);

    /// Merges are cut to the grid.
    void addMerge(const Area& area) { m_merges.push_back(area); }

    /// For what describes the sheet and is no cell.
    GridBuilder& grid() { return m_grids; }

    /// Says that no more cells are expected for the rows so far, which lets them be written.
    Status rowsAreComplete();
    bool wantsRows() const { return m_grids.wantsRows(); }

private:
    struct HeldCell {
        int row;
        int column;
        uint32_t offset;
        uint32_t size;
        bool isNumber;
        bool isShownScaled;
    };

    bool isHidden(int64_t row) const;
    Status writeHeld();
    Status spend(int64_t bytes);

    GridBuilder& m_grids;
    int64_t m_fileBytes;
    int64_t m_spentBytes = 0;
    int m_columnCount = 0;
    std::vector<HeldCell> m_held;
    std::string m_heldText;
    std::vector<Area> m_merges;
    /// The end of each run of hidden rows, by its first.
    std::map<int64_t, int64_t> m_hidden;
};

} // namespace cupel
