#include "core/draw/chart.h"

#include "core/base/interner.h"
#include "core/base/text.h"
#include "core/catalog/categories.h"
#include "core/catalog/commands.h"
#include "core/gold/quality/exceedances.h"
#include "core/gold/quality/objectives.h"
#include "core/read/layout/fields.h"
#include <QDateTime>
#include <numeric>

namespace cupel {

namespace {

QString axisLabelOf(const CanonicalColumn& column)
{
    return unitOf(column).isEmpty() ? column.name : column.name + " (" + unitOf(column) + ')';
}

/// NaN for a value that has no number, such as ND.
double placeOf(const Value& value, DataType type)
{
    constexpr double millisecondsPerDay = 86'400'000;
    if (value.text.empty())
        return NAN;
    if (!hasDate(type))
        return QByteArrayView(value.text).toDouble();
    const QString iso = toQString(value.text);
    return static_cast<double>(QDate::fromString(iso.left(10), Qt::ISODate).toJulianDay()) +
           (iso.size() > 10 ? QTime::fromString(iso.mid(11, 8), Qt::ISODate).msecsSinceStartOfDay() / millisecondsPerDay
                            : 0);
}

class ChartMaker {
public:
    ChartMaker(const Gold& gold, const ChartChoice& choice) : m_gold(gold), m_silver(gold.silver()), m_choice(choice) {}

    Result<Chart> make(Rows rows, const Job& job)
    {
        CUPEL_TRY(findColumns());
        for (size_t first = 0; first < rows.size(); first += recordsPerStep) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_TRY(addPoints(rows.subspan(first, std::min<size_t>(recordsPerStep, rows.size() - first))));
        }
        keepLargestSeries();
        const bool isBoxes = m_choice.kind == ChartKind::Boxes;
        std::ranges::stable_sort(m_chart.points, {}, [&](const ChartPoint& point) {
            return std::pair(point.series, isBoxes ? point.place.y() : point.place.x());
        });
        for (const Standard& standard : m_silver.bronze->catalog->all<Standard>())
            for (const bool isMax : {true, false})
                if (standard.dataset == m_silver.dataset &&
                    standard.columnId == m_silver.columns[m_chart.column]->columnId &&
                    !(isMax ? standard.max : standard.min).isEmpty())
                    CUPEL_TRY(addBound(standard, isMax, job));
        if (!m_choice.filter.isEmpty())
            m_chart.notes << tr("Only where %1.").arg(m_choice.filter);
        if (std::ranges::count(m_chart.points, 1, &ChartPoint::censoring) > 0)
            m_chart.notes << tr("A hollow triangle that points up is above the range, and drawn at its limit.");
        if (std::ranges::count(m_chart.points, -1, &ChartPoint::censoring) > 0)
            m_chart.notes << (isBoxes ? tr("A hollow triangle is a non-detect, which counts as its limit.")
                                      : tr("A hollow triangle is a non-detect, drawn at its limit."));
        if (m_unplaced > 0)
            m_chart.notes << counted(
                m_unplaced,
                tr("%1 value is not drawn: it is a non-detect with no limit, or lacks what it is drawn against."),
                tr("%1 values are not drawn: they are non-detects with no limit, or lack what they are drawn "
                   "against."));
        return std::move(m_chart);
    }

private:
    Result<int> indexOf(const QString& name) const
    {
        return existingColumn(*m_silver.bronze->catalog, m_silver.dataset, name)
            .map([&](const CanonicalColumn* column) { return m_silver.columnIndex(column->columnId); });
    }

    Status findColumns()
    {
        m_chart.kind = m_choice.kind;
        CUPEL_ASSIGN(m_chart.column, indexOf(m_choice.value));
        const CanonicalColumn& value = *m_silver.columns[m_chart.column];
        if (!isNumeric(value.type))
            return fail(tr("%1 is not a number.").arg(inQuotes(value.name)), tr("Choose a column of numbers."));
        m_chart.valueLabel = axisLabelOf(value);
        CUPEL_ASSIGN(m_by, m_choice.by.isEmpty() || m_choice.by == ChartChoice::byVendor ? -1 : indexOf(m_choice.by));
        const QString by = m_by >= 0 ? m_silver.columns[m_by]->name : tr("vendor");
        m_chart.title = m_choice.by.isEmpty() ? value.name : tr("%1 by %2").arg(value.name, by);
        if (m_choice.kind == ChartKind::Boxes)
            return {};
        const bool isTrend = m_choice.kind == ChartKind::Trend;
        CUPEL_ASSIGN(m_against, m_choice.against.isEmpty() ? samplingDateColumn(m_silver) : indexOf(m_choice.against));
        if (m_against < 0 || !(isTrend ? hasDate : isNumeric)(m_silver.columns[m_against]->type))
            return fail(isTrend ? tr("A chart over time needs a column of dates.")
                                : tr("This chart needs a second column of numbers."),
                        tr("Choose one, or another kind of chart."));
        m_chart.againstLabel = axisLabelOf(*m_silver.columns[m_against]);
        m_chart.title = isTrend ? tr("%1 over time").arg(value.name)
                                : tr("%1 against %2").arg(value.name, m_silver.columns[m_against]->name);
        return {};
    }

    Status addPoints(Rows rows)
    {
        CUPEL_ASSIGN(const TextColumn values, m_gold.readReported(rows, m_chart.column));
        CUPEL_ASSIGN(const TextColumn others, m_against < 0 ? TextColumn() : m_gold.readReported(rows, m_against));
        CUPEL_ASSIGN(const TextColumn groups, m_by < 0 ? TextColumn() : m_gold.readReported(rows, m_by));
        for (size_t i = 0; i < rows.size(); ++i) {
            if (values[i].empty())
                continue;
            const Value value = Value::fromSpelled(values[i]);
            const DataType type = m_against < 0 ? DataType::Numeric : m_silver.columns[m_against]->type;
            const Value other = m_against < 0   ? Value{"0"}
                                : hasDate(type) ? Value{others[i]}
                                                : Value::fromSpelled(others[i]);
            const QPointF place(placeOf(other, type), placeOf(value, DataType::Numeric));
            if (!std::isfinite(place.x() + place.y())) {
                ++m_unplaced;
                continue;
            }
            const std::string name =
                m_by >= 0 ? std::string(groups[i])
                : m_choice.by.isEmpty()
                    ? std::string()
                    : m_silver.deliveryOfRecord(m_gold.memberFor(rows[i], m_chart.column)).vendor.toStdString();
            m_chart.points.push_back({place, static_cast<int>(m_names.intern(name)),
                                      value.isAbove()                         ? 1
                                      : value.isBelow() || other.isCensored() ? -1
                                                                              : 0,
                                      rows[i]});
        }
        return {};
    }

    /// More would not be told apart.
    void keepLargestSeries()
    {
        const size_t most = m_choice.kind == ChartKind::Boxes ? 30 : 8;
        std::vector<int64_t> counts(m_names.size());
        for (const ChartPoint& point : m_chart.points)
            ++counts[point.series];
        std::vector<uint32_t> kept(m_names.size());
        std::iota(kept.begin(), kept.end(), 0);
        std::ranges::stable_sort(kept, std::greater(), [&](uint32_t id) { return counts[id]; });
        if (kept.size() > most) {
            m_chart.notes << tr("These are the %1 of %2 with the most values. Filter the table to choose others.")
                                 .arg(grouped(static_cast<int64_t>(most)), grouped(std::ssize(kept)));
            kept.resize(most);
        }
        std::ranges::sort(kept, {}, [&](uint32_t id) { return m_names[id]; });
        std::vector<int> places(m_names.size(), -1);
        for (const uint32_t id : kept) {
            places[id] = static_cast<int>(m_chart.series.size());
            m_chart.series << (!m_names[id].empty()    ? toQString(m_names[id]).simplified()
                               : m_choice.by.isEmpty() ? QString()
                                                       : tr("(empty)"));
        }
        for (ChartPoint& point : m_chart.points)
            point.series = places[point.series];
        std::erase_if(m_chart.points, [](const ChartPoint& point) { return point.series < 0; });
    }

    Status addBound(const Standard& standard, bool isMax, const Job& job)
    {
        std::vector<ChartPoint> points = m_chart.points;
        std::ranges::sort(points, {}, &ChartPoint::goldRow);
        std::vector<int64_t> rows(points.size());
        std::ranges::transform(points, rows.begin(), &ChartPoint::goldRow);
        CUPEL_ASSIGN(const TextColumn bounds, boundsOf(m_gold, standard, isMax, rows, job));
        BoundLine line;
        for (size_t i = 0; i < rows.size(); ++i) {
            if (bounds[i].empty())
                continue;
            line.points.emplace_back(points[i].place.x(), QByteArrayView(bounds[i]).toDouble());
            line.isLevel &= line.points.back().y() == line.points.front().y();
            line.name = (isMax ? tr("%1: at most %2") : tr("%1: at least %2")).arg(standard.name, toQString(bounds[i]));
        }
        if (!line.isLevel && m_choice.kind == ChartKind::Boxes) {
            m_chart.notes << tr("%1 differs from sample to sample, and is not drawn.").arg(standard.name);
        } else if (!line.points.empty()) {
            line.name = line.isLevel ? line.name : tr("%1, for each sample").arg(standard.name);
            std::ranges::sort(line.points, {}, &QPointF::x);
            m_chart.bounds.push_back(std::move(line));
        }
        return {};
    }

    const Gold& m_gold;
    const Silver& m_silver;
    const ChartChoice& m_choice;
    Chart m_chart;
    int m_against = -1;
    int m_by = -1;
    Interner m_names;
    int64_t m_unplaced = 0;
};

} // namespace

Result<Chart> chartOf(const Gold& gold, Rows rows, const ChartChoice& choice, const Job& job)
{
    return ChartMaker(gold, choice).make(rows, job);
}

QString likelySeriesOf(const Silver& silver)
{
    for (const CanonicalColumn* column : silver.columns)
        if (describesSample(*column) && !slotsNamed({column->name}, "names of sites").empty())
            return column->name;
    for (const CanonicalColumn* column : silver.columns)
        if (column->type == DataType::String &&
            ((column->isKey && silver.keyColumns.size() > 1) || column->category == "party"))
            return column->name;
    return ChartChoice::byVendor;
}

} // namespace cupel
