#pragma once

#include <QStringList>

#include <optional>
#include <vector>

class QJsonObject;

namespace cupel {

/// Ascending. With repeated blocks, they are those of the first block.
using Lanes = std::vector<int64_t>;

/// Lines among the records that say something of those below.
struct Headings {
    /// A line is one if it starts in one of these and has nothing else.
    Lanes lanes;
    /// It may have something in these too, which then belongs to the heading.
    Lanes lanesBeside;
    /// A line that starts with one of these is a heading whatever else it has, and with one of those never.
    QStringList labels;
    QStringList exceptions;
    /// A line is one if its amount in the first of these is the sum of those under it, as in a pivot table.
    Lanes lanesOfTotals;

    bool isSet() const { return !lanes.empty() || !labels.isEmpty() || !lanesOfTotals.empty(); }
    bool operator==(const Headings&) const = default;
};

/// Lanes whose headers are values. A line gives a record for each of them, or for each group of them.
struct Across {
    Lanes lanes;
    /// They are no attributes, and are checked against the others.
    Lanes totalLanes;
    /// The line of the header, from 1, that names the attributes of a group; 0 for none.
    int namesLine = 0;
    /// Or the headers that do, each with a `*` in the place of the value: `* Budget`.
    QStringList names;

    bool isSet() const { return !lanes.empty(); }
    bool operator==(const Across&) const = default;
};

/// How a layout's cells become records, where they are not simply its lines. It holds rules and not positions, so that
/// it fits a longer file too.
struct Shape {
    /// In these a merged cell counts for all its lines.
    Lanes mergedLanes;
    /// In these an empty cell has the label above it.
    Lanes filledLanes;
    Headings headings;
    Across across;

    /// Each repeat of the header, further down or to the side, starts a block.
    bool hasBlocks = false;
    /// The names of the values that each block has of its own.
    QStringList blockFields;
    /// The lines at which tables with other headers start among the blocks, ascending.
    std::vector<int64_t> otherTables;
    /// The left-out lines among the records that give the units of those below, ascending.
    std::vector<int64_t> unitLines;

    /// Each line is a label and its value, and each round of the labels a record.
    bool isForm = false;
    /// For a form without labels, the lines of a round.
    int formLines = 0;

    /// A steward has settled it, so Cupel proposes no other.
    bool isChosen = false;
    /// Not even merged labels or the fields of blocks apply.
    bool isAsItIs = false;

    bool isSet() const
    {
        return !mergedLanes.empty() || !filledLanes.empty() || headings.isSet() || across.isSet() || hasBlocks ||
               !unitLines.empty() || isForm;
    }
    bool operator==(const Shape&) const = default;
};

/// "B:D,F"; row numbers where the lanes are rows.
QString spellLanes(const Lanes& lanes, bool isTransposed);

/// Reads either spelling, and `none`.
std::optional<Lanes> parseLanes(const QString& text);

/// Its parts, each in a few words: "B:D across the top".
QStringList describeShape(const Shape& shape, bool isTransposed);

QJsonObject toJson(const Shape& shape);
Shape shapeFromJson(const QJsonObject& json);

} // namespace cupel
