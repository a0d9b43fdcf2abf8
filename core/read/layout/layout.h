#pragma once

#include "core/base/position.h"
#include "core/read/shape/shape.h"

#include <QStringList>

#include <vector>

class QJsonObject;

namespace cupel {

/// A value outside the table, such as `Report No: 85440`, that is an attribute of each of its records.
struct Field {
    QString name;
    CellPosition cell;
    /// The name is a label in the sheet, by which the field can be found again.
    bool isLabelled = false;
    /// The cell holds the label too, up to a colon.
    bool isAfterLabel = false;

    bool operator==(const Field&) const = default;
};

/// The attributes of a table that has one result per row.
struct LongForm {
    /// Together these say what was measured. With none, the table is not long.
    QStringList names;
    QString value;
    QString unit;
    QString flag;
    QString limit;

    bool isSet() const { return !names.isEmpty(); }
    bool operator==(const LongForm&) const = default;
};

/// Where a table is in a grid. A *line* holds one record and a *lane* one attribute: they are a row and a column,
/// or the other way round when the table is transposed. Both count from 0 at the edge of the grid.
struct Layout {
    static constexpr int64_t noLine = -1;

    bool isTransposed = false;
    /// The header's lines come first, then the records.
    int64_t firstLine = 0;
    int64_t endLine = Area::open;
    int64_t firstLane = 0;
    int64_t endLane = Area::open;
    int headerLines = 1;
    int64_t unitLine = noLine;
    /// Comment, total and footer lines, ascending.
    std::vector<int64_t> leftOut;
    /// Lines that look like records and are not taken as such, until a steward has seen them.
    std::vector<int64_t> doubtful;

    std::vector<Field> fields;
    bool hasFileName = false;
    bool hasSheetName = false;
    LongForm longForm;
    Shape shape;
    /// In a few words, the shape that the table very likely has and was not given, until a steward has chosen.
    QString likelyShape;

    int64_t firstRecordLine() const { return firstLine + headerLines; }
    int64_t lineOf(CellPosition cell) const { return isTransposed ? cell.column : cell.row; }
    int64_t laneOf(CellPosition cell) const { return isTransposed ? cell.row : cell.column; }
    CellPosition cellAt(int64_t line, int64_t lane) const
    {
        return isTransposed ? CellPosition{lane, static_cast<int>(line)} : CellPosition{line, static_cast<int>(lane)};
    }

    Area area() const;
    void setArea(const Area& area);
    bool isLeftOut(int64_t line) const;
    void setLeftOut(int64_t line, bool isOut);

    /// "row 5", or "column E" when transposed.
    QString lineName(int64_t line) const;

    bool operator==(const Layout&) const = default;
};

QJsonObject toJson(const Layout& layout);
Layout layoutFromJson(const QJsonObject& json);

} // namespace cupel
