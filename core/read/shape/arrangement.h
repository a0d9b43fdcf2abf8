#pragma once

#include "core/read/layout/notes.h"
#include "core/read/layout/totals.h"
#include "core/read/shape/cell_path.h"

namespace cupel {

/// Where an attribute's cells are for one group, and what part of each is its value.
struct Placement {
    /// -1 where the group lacks the attribute.
    int path = -1;
    int64_t laneOffset = 0;
    /// How many bytes at the start and the end of the trimmed cell are no part of it.
    size_t skip = 0;
    size_t drop = 0;
    /// Nor is this and its colon, where the cell starts so.
    std::string label;

    std::string_view partOf(std::string_view cell) const;
};

/// Why a cell belongs to a record.
enum class Belonging : uint8_t { Own, Label, Heading, Header, BlockField, Unit };

struct ShapedAttribute {
    QString name;
    Belonging belonging = Belonging::Own;
    /// One for each group, or one for all.
    std::vector<Placement> placements;
    /// That of its header in the first block, or -1.
    int64_t lane = -1;
    /// Where all its cells have one unit. Otherwise another attribute may have the unit of each.
    QString unit;
    int unitAttribute = -1;
    bool isBeyondHeader = false;

    const Placement& placementIn(int64_t group) const { return placements[placements.size() == 1 ? 0 : group]; }
};

/// The records that a shape gives. A *row* is a line of the table, or a round of a form. It has a record for each
/// group of the lanes across, so record N is group N % groupCount of row N / groupCount.
struct Arrangement {
    /// It has the line and the first lane of each row.
    static constexpr int rowPath = 0;

    int64_t rowCount = 0;
    int groupCount = 1;
    std::vector<CellPath> paths{1};
    std::vector<ShapedAttribute> attributes;
    /// Its headings and titles.
    std::vector<Note> notes;
    std::vector<TotalCheck> totals;
    /// The first few cells that the shape may read wrongly, each with what is odd about it.
    std::vector<Note> doubts;

    int addPath(CellPath path)
    {
        paths.push_back(std::move(path));
        return static_cast<int>(paths.size()) - 1;
    }

    /// Keeps the first few that differ.
    void addNote(CellPosition cell, std::string_view text);

    void addDoubt(CellPosition cell, const QString& oddity);
    Spot startOf(int64_t record) const { return paths[rowPath].at(record / groupCount); }
    Spot spotOf(int64_t record, int attribute) const;
    /// Those in which the attribute has cells.
    Lanes lanesOf(int attribute) const;
    /// Those that have cells of their own in the line, ascending.
    std::vector<int64_t> recordsAt(int64_t line) const;
    /// Up to `most` of the records for which the attribute has this cell.
    std::vector<int64_t> recordsWith(int attribute, Spot spot, size_t most) const;
};

/// The layout must have a shape. It takes a pass over the table.
Arrangement arrange(const SheetView& sheet, const Layout& layout);

} // namespace cupel
