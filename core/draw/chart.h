#pragma once

#include "core/engine/snapshot.h"
#include <QPointF>

namespace cupel {

enum class ChartKind : uint8_t { Trend, Boxes, Scatter };

constexpr auto enumNames(ChartKind)
{
    return std::to_array<EnumName>(
        {{"trend", "Over time"}, {"boxes", "Box plots"}, {"scatter", "One against another"}});
}

/// Columns go by name or id.
struct ChartChoice {
    static constexpr QLatin1StringView byVendor{"vendor_id"};

    ChartKind kind = ChartKind::Trend;
    QString value;
    /// The date of a trend, or the other value. For a trend, it is by default the sample's.
    QString against;
    /// What makes a series or a box: a column, `byVendor`, or nothing.
    QString by;
    /// In words, what the rows were filtered by.
    QString filter;
};

struct ChartPoint {
    /// A date is in days.
    QPointF place;
    int series = 0;
    /// -1 for a value that is only known to be below its place, and 1 for one above.
    int censoring = 0;
    int64_t goldRow = 0;
};

struct BoundLine {
    QString name;
    /// In order of x.
    std::vector<QPointF> points;
    bool isLevel = true;
};

struct Chart {
    ChartKind kind = ChartKind::Trend;
    int column = 0;
    QString title;
    QString valueLabel;
    QString againstLabel;
    QStringList series;
    /// By series, and then by x; or for box plots by value.
    std::vector<ChartPoint> points;
    std::vector<BoundLine> bounds;
    /// What is left out, and how non-detects are drawn.
    QStringList notes;
};

/// Of these rows of gold, with a line for each standard that the value has.
Result<Chart> chartOf(const Gold& gold, Rows rows, const ChartChoice& choice, const Job& job);
/// The column that names a site, or else a supplier or the like; or the vendor.
QString likelySeriesOf(const Silver& silver);

} // namespace cupel
