#pragma once

#include <QString>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace cupel {

/// A cell of a grid or a listing, counted from 0.
struct CellPosition {
    int64_t row = 0;
    int column = 0;

    bool operator==(const CellPosition&) const = default;
};

/// A rectangle of cells. The ends are one past the last row and column; by default it holds every cell.
struct Area {
    static constexpr int64_t open = std::numeric_limits<int>::max();

    int64_t firstRow = 0;
    int64_t endRow = open;
    int64_t firstColumn = 0;
    int64_t endColumn = open;

    bool contains(CellPosition cell) const
    {
        return cell.row >= firstRow && cell.row < endRow && cell.column >= firstColumn && cell.column < endColumn;
    }

    bool operator==(const Area&) const = default;
};

/// "A" for column 0, "AA" for column 26.
std::string columnLetters(int column);

/// The cell as a spreadsheet shows it: "F17".
std::string cellName(CellPosition cell);

/// Reads "F17".
std::optional<CellPosition> parseCell(const QString& name);

/// Reads "A5:F90". A side may be left open: "A5:F", "B:D", "5:90", "A5".
std::optional<Area> parseArea(const QString& range);
QString areaName(const Area& area);

} // namespace cupel
