#include "core/draw/chart_painter.h"

#include "core/draw/axis.h"
#include "core/read/pdf/poppler.h"
#include "core/write/files.h"
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <unordered_set>

namespace cupel {

namespace {

/// They stay apart for people who do not see all colours, and each also has a shape of its own.
const std::array<QColor, 8> seriesInks{QColor(0x0072b2), QColor(0xe69f00), QColor(0x009e73), QColor(0xcc79a7),
                                       QColor(0x56b4e9), QColor(0xd55e00), QColor(0x8c6bb1), QColor(0x8a8a8a)};

void drawMarker(QPainter& painter, QPointF at, int series, int censoring, double radius, const QColor& paper)
{
    const QColor& ink = seriesInks[series % seriesInks.size()];
    painter.setPen(QPen(ink, 1.3));
    painter.setBrush(censoring == 0 ? ink : paper);
    const double r = censoring == 0 ? radius : radius * 1.35;
    if (censoring != 0) {
        painter.drawPolygon(
            QPolygonF({{-r, r * censoring * 0.8}, {r, r * censoring * 0.8}, {0, -r * censoring}}).translated(at));
    } else if (series % 4 == 0) {
        painter.drawEllipse(at, r, r);
    } else if (series % 4 == 1) {
        painter.drawRect(QRectF(at.x() - r * 0.85, at.y() - r * 0.85, r * 1.7, r * 1.7));
    } else if (series % 4 == 2) {
        painter.drawPolygon(QPolygonF({{-r * 1.2, 0}, {0, r * 1.2}, {r * 1.2, 0}, {0, -r * 1.2}}).translated(at));
    } else {
        painter.setPen(QPen(ink, 2));
        painter.drawLines({QLineF(-r, -r, r, r).translated(at), QLineF(-r, r, r, -r).translated(at)});
    }
}

class ChartPainter {
public:
    ChartPainter(QPainter& painter, const QRectF& area, const Chart& chart, const ChartInks& inks)
        : m_painter(painter), m_chart(chart), m_inks(inks), m_metrics(painter.font(), painter.device()),
          m_line(m_metrics.height()), m_plot(area.adjusted(10, 8, -18, -6)), m_isBoxes(chart.kind == ChartKind::Boxes)
    {
    }

    std::vector<DrawnPoint> paint()
    {
        drawTitle();
        if (m_chart.points.empty()) {
            write(m_plot, Qt::AlignCenter, tr("These rows have no values to draw."), m_inks.muted);
            return {};
        }
        drawLegend();
        drawAxes();
        drawBounds();
        for (auto first = m_chart.points.begin(); first != m_chart.points.end();) {
            const auto end = std::ranges::upper_bound(m_chart.points, first->series, {}, &ChartPoint::series);
            const std::span<const ChartPoint> points(std::exchange(first, end), end);
            m_isBoxes ? drawBox(points) : drawSeries(points);
        }
        return std::move(m_drawn);
    }

private:
    void write(const QRectF& area, int flags, const QString& text, const QColor& ink)
    {
        m_painter.setPen(ink);
        m_painter.drawText(
            area, flags,
            (flags & Qt::TextWordWrap) != 0 ? text : m_metrics.elidedText(text, Qt::ElideMiddle, area.width() + 1));
    }

    void drawTitle()
    {
        const QFont plain = m_painter.font();
        QFont bold = plain;
        bold.setBold(true);
        m_painter.setFont(bold);
        m_painter.setPen(m_inks.text);
        m_painter.drawText(m_plot, Qt::AlignTop,
                           m_chart.series.size() == 1 && !m_chart.series.front().isEmpty()
                               ? m_chart.title + ": " + m_chart.series.front()
                               : m_chart.title);
        m_painter.setFont(plain);
        m_plot.setTop(m_plot.top() + m_line * 1.3);
        if (const QString notes = m_chart.notes.join(' '); !notes.isEmpty()) {
            write(m_plot, Qt::AlignBottom | Qt::TextWordWrap, notes, m_inks.muted);
            m_plot.setBottom(m_plot.bottom() - m_metrics.boundingRect(m_plot, Qt::TextWordWrap, notes).height() - 4);
        }
    }

    void drawLegend()
    {
        QPointF at = m_plot.topLeft();
        const auto add = [&](const QString& name) {
            const double width = std::min(m_metrics.horizontalAdvance(name), m_plot.width() - 26);
            if (at.x() > m_plot.left() && at.x() + width + 24 > m_plot.right())
                at = {m_plot.left(), at.y() + m_line};
            write({at.x() + 22, at.y(), width + 1, m_line}, Qt::AlignVCenter, name, m_inks.text);
            return std::exchange(at, at + QPointF(width + 38, 0)) + QPointF(9, m_line / 2);
        };
        for (int series = 0; !m_isBoxes && m_chart.series.size() > 1 && series < m_chart.series.size(); ++series)
            drawMarker(m_painter, add(m_chart.series[series]), series, 0, 3.5, m_inks.paper);
        for (size_t bound = 0; bound < m_chart.bounds.size(); ++bound) {
            const QPointF middle = add(m_chart.bounds[bound].name);
            m_painter.setPen(penOfBound(bound));
            m_painter.drawLine(middle - QPointF(9, 0), middle + QPointF(9, 0));
        }
        m_plot.setTop(at == m_plot.topLeft() ? m_plot.top() : at.y() + m_line * 1.3);
    }

    QPen penOfBound(size_t index) const
    {
        return {m_inks.bound, 1.5, std::array{Qt::DashLine, Qt::DotLine, Qt::DashDotLine}[index % 3], Qt::FlatCap};
    }

    void fitAxes()
    {
        const auto [low, high] =
            std::ranges::minmax(m_chart.points, {}, [](const ChartPoint& point) { return point.place.y(); });
        const auto [left, right] =
            std::ranges::minmax(m_chart.points, {}, [](const ChartPoint& point) { return point.place.x(); });
        double least = low.place.y();
        double greatest = high.place.y();
        for (const BoundLine& bound : m_chart.bounds) {
            for (const QPointF& point : bound.points) {
                least = std::min(least, point.y());
                greatest = std::max(greatest, point.y());
            }
        }
        const int across = std::max(2, static_cast<int>(m_plot.width() * (m_isBoxes ? 0.6 : 0.85) /
                                                        m_metrics.horizontalAdvance("00 Mmm 0000 ")));
        m_values = Axis::ofNumbers(
            least, greatest, m_isBoxes ? across : std::clamp(static_cast<int>(m_plot.height() / m_line / 3), 2, 8));
        m_others = (m_chart.kind == ChartKind::Trend ? Axis::ofDays : Axis::ofNumbers)(left.place.x(), right.place.x(),
                                                                                       across);
    }

    /// Box plots lie on their side, so that their names can be read.
    void drawAxes()
    {
        fitAxes();
        const auto labelled = [](const QString& label, const Axis& axis) {
            return axis.isLogarithmic() ? tr("%1, on a logarithmic scale").arg(label) : label;
        };
        const Axis& bottom = m_isBoxes ? m_values : m_others;
        if (!m_isBoxes)
            write(m_plot, Qt::AlignTop, labelled(m_chart.valueLabel, m_values), m_inks.muted);
        QStringList names = m_isBoxes ? m_chart.series : QStringList();
        for (const Axis::Tick& tick : m_isBoxes ? std::vector<Axis::Tick>() : m_values.ticks())
            names << tick.label;
        double width = 20;
        for (const QString& name : names)
            width = std::clamp(m_metrics.horizontalAdvance(name) + 1, width, std::max(width, m_plot.width() * 0.35));
        const double edge = m_plot.left();
        m_plot.adjust(width + 8, m_isBoxes ? 0 : m_line * 1.7, -12, 0);
        write(m_plot, Qt::AlignBottom | Qt::AlignHCenter,
              labelled(m_isBoxes ? m_chart.valueLabel : m_chart.againstLabel, bottom), m_inks.muted);
        m_plot.setBottom(m_plot.bottom() - m_line * 2.4);
        for (int i = 0; i < names.size(); ++i) {
            const double y = m_isBoxes
                                 ? middleOf(i)
                                 : m_plot.bottom() - m_values.shareOf(m_values.ticks()[i].value) * m_plot.height();
            write({edge, y - m_line / 2, width, m_line}, Qt::AlignRight | Qt::AlignVCenter, names[i],
                  m_isBoxes ? m_inks.text : m_inks.muted);
            m_painter.setPen(m_isBoxes ? QPen(Qt::NoPen) : QPen(m_inks.line));
            m_painter.drawLine(QLineF(m_plot.left(), y, m_plot.right(), y));
        }
        for (const Axis::Tick& tick : bottom.ticks()) {
            const double x = m_plot.left() + bottom.shareOf(tick.value) * m_plot.width();
            const double half = m_metrics.horizontalAdvance(tick.label) / 2 + 2;
            write({std::min(x - half, m_plot.right() + 28 - 2 * half), m_plot.bottom() + 4, 2 * half, m_line},
                  Qt::AlignHCenter, tick.label, m_inks.muted);
            m_painter.setPen(m_inks.line);
            m_painter.drawLine(QLineF(x, m_plot.top(), x, m_plot.bottom() + 3));
        }
    }

    double middleOf(int box) const
    {
        return m_plot.top() + (box + 0.5) * m_plot.height() / static_cast<double>(m_chart.series.size());
    }

    QPointF pixelOf(QPointF place, int series) const
    {
        if (m_isBoxes)
            return {m_plot.left() + m_values.shareOf(place.y()) * m_plot.width(), middleOf(series)};
        return {m_plot.left() + m_others.shareOf(place.x()) * m_plot.width(),
                m_plot.bottom() - m_values.shareOf(place.y()) * m_plot.height()};
    }

    void drawBounds()
    {
        for (size_t index = 0; index < m_chart.bounds.size(); ++index) {
            const BoundLine& bound = m_chart.bounds[index];
            const QPointF first = pixelOf(bound.points.front(), 0);
            m_painter.setPen(penOfBound(index));
            if (bound.isLevel) {
                m_painter.drawLine(m_isBoxes ? QLineF(first.x(), m_plot.top(), first.x(), m_plot.bottom())
                                             : QLineF(m_plot.left(), first.y(), m_plot.right(), first.y()));
                continue;
            }
            m_painter.setPen(QPen(m_inks.bound, 1.5));
            m_taken.clear();
            for (const QPointF& point : bound.points)
                if (const QPointF at = pixelOf(point, 0); isNew(at))
                    m_painter.drawLine(at - QPointF(6, 0), at + QPointF(6, 0));
        }
    }

    bool isNew(QPointF at) { return m_taken.insert(std::llround(at.x()) << 32 ^ std::llround(at.y())).second; }

    void drawPoints(std::span<const ChartPoint> points, double radius,
                    const std::function<bool(const ChartPoint&)>& isShown)
    {
        m_taken.clear();
        for (const ChartPoint& point : points) {
            const QPointF at = pixelOf(point.place, point.series);
            if (!isNew(at))
                continue;
            m_drawn.push_back({at, point.goldRow});
            if (isShown(point))
                drawMarker(m_painter, at, m_isBoxes ? 0 : point.series, point.censoring, radius, m_inks.paper);
        }
    }

    void drawSeries(std::span<const ChartPoint> points)
    {
        constexpr size_t mostJoined = 500;
        const auto isSameDay = [](const ChartPoint& a, const ChartPoint& b) { return a.place.x() == b.place.x(); };
        // A line through several values of one time would show a change that is none.
        if (m_chart.kind == ChartKind::Trend && points.size() <= mostJoined &&
            std::ranges::adjacent_find(points, isSameDay) == points.end()) {
            QPolygonF line;
            for (const ChartPoint& point : points)
                line << pixelOf(point.place, point.series);
            m_painter.setPen(QPen(seriesInks[points.front().series], 1.2));
            m_painter.drawPolyline(line);
        }
        drawPoints(points, m_chart.points.size() > 1000 ? 1.6 : 3, [](const ChartPoint&) { return true; });
    }

    /// The whiskers end at the last values within one and a half times the box's length.
    void drawBox(std::span<const ChartPoint> points)
    {
        const auto quantile = [&](double share) {
            const double place = share * static_cast<double>(points.size() - 1);
            const auto below = static_cast<size_t>(place);
            return std::lerp(points[below].place.y(), points[std::min(below + 1, points.size() - 1)].place.y(),
                             place - std::floor(place));
        };
        const double reach = 1.5 * (quantile(0.75) - quantile(0.25));
        const auto isWithin = [from = quantile(0.25) - reach, to = quantile(0.75) + reach](const ChartPoint& point) {
            return point.place.y() >= from && point.place.y() <= to;
        };
        const auto at = [&](double value) { return pixelOf({0, value}, points.front().series); };
        const QPointF half(0, std::min(14.0, m_plot.height() / static_cast<double>(m_chart.series.size()) * 0.32));
        m_painter.setPen(QPen(seriesInks.front(), 1.3));
        m_painter.drawLine(at(std::ranges::find_if(points, isWithin)->place.y()),
                           at(std::find_if(points.rbegin(), points.rend(), isWithin)->place.y()));
        m_painter.setBrush(QColor(0xcfe5f3));
        m_painter.drawRect(QRectF(at(quantile(0.25)) - half, at(quantile(0.75)) + half));
        m_painter.setPen(QPen(seriesInks.front(), 2.5, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(at(quantile(0.5)) - half, at(quantile(0.5)) + half);
        drawPoints(points, 2.3, [&](const ChartPoint& point) { return point.censoring != 0 || !isWithin(point); });
    }

    QPainter& m_painter;
    const Chart& m_chart;
    const ChartInks& m_inks;
    QFontMetricsF m_metrics;
    double m_line;
    QRectF m_plot;
    bool m_isBoxes;
    Axis m_values;
    Axis m_others;
    std::unordered_set<long long> m_taken;
    std::vector<DrawnPoint> m_drawn;
};

} // namespace

std::vector<DrawnPoint> paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const ChartInks& inks)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(area, inks.paper);
    return ChartPainter(painter, area, chart, inks).paint();
}

QImage imageOf(const Drawing& draw, QSize size, double scale)
{
    QImage image(size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(Qt::white);
    QPainter painter(&image);
    draw(painter, QRectF({}, size));
    painter.end();
    return image;
}

namespace {

QByteArray pageOf(const Drawing& draw, QSize size)
{
    constexpr int pixelsPerInch = 96;
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(QPageSize(QSizeF(size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    painter.fillRect(QRect({}, size), Qt::white);
    draw(painter, QRectF({}, size));
    painter.end();
    return bytes.data();
}

} // namespace

Status savePicture(const Drawing& draw, QSize size, const QString& path, const QString& projectPath)
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        CUPEL_ASSIGN(const pdf::PdfFile page, pdf::PdfFile::open(pageOf(draw, size)));
        CUPEL_ASSIGN(const QByteArray svg, page.asSvg(1));
        bytes.write(svg);
    } else {
        imageOf(draw, size, 2).save(&bytes, "PNG");
    }
    return writeFile(path, projectPath, [&](QIODevice& out) { return writeAll(out, bytes.data().toStdString()); });
}

} // namespace cupel
