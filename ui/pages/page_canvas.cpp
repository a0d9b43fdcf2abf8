#include "ui/pages/page_canvas.h"
#include "ui/look/theme.h"
#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace cupel::ui {
namespace {

void paintPart(QPainter& painter, const PagePart& part)
{
    // The page is white in either theme.
    const QColor ink(20, 110, 200);
    const QRectF box = part.place.box.adjusted(-2, -2, 2, 2);
    painter.setPen(QPen(ink, 0));
    painter.setBrush(QColor(ink.red(), ink.green(), ink.blue(), 26));
    painter.drawRect(box);
    painter.setPen(QPen(ink, 0, Qt::DashLine));
    for (const double edge : part.edges)
        painter.drawLine(part.isTurned ? QLineF(box.left(), edge, box.right(), edge)
                                       : QLineF(edge, box.top(), edge, box.bottom()));
}

} // namespace

PageCanvas::PageCanvas()
{
    setObjectName("pageCanvas");
    setAccessibleName(tr("Page"));
    setMouseTracking(true);
    setContextMenuPolicy(Qt::CustomContextMenu);
}

void PageCanvas::setPage(const QImage& image, QSizeF size, const QString& text)
{
    m_image = image;
    m_size = size.isEmpty() ? m_size : size;
    m_text = text;
    updateGeometry();
    update();
}

void PageCanvas::setParts(std::vector<PagePart> parts)
{
    m_parts = std::move(parts);
    update();
}

void PageCanvas::setOutline(const QRectF& box)
{
    m_outline = box;
    update();
}

int PageCanvas::heightForWidth(int width) const
{
    return static_cast<int>(width * std::min(10.0, m_size.height() / m_size.width()));
}

const PagePart* PageCanvas::partAt(QPointF point) const
{
    const auto found =
        std::ranges::find_if(m_parts, [&](const PagePart& part) { return part.place.box.contains(point); });
    return found == m_parts.end() ? nullptr : &*found;
}

int PageCanvas::edgeAt(const PagePart& part, QPointF point) const
{
    const auto found = std::ranges::find_if(part.edges, [&](double edge) {
        return std::abs(edge - (part.isTurned ? point.y() : point.x())) * scale() < 4;
    });
    return found == part.edges.end() ? -1 : static_cast<int>(found - part.edges.begin());
}

void PageCanvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (m_image.isNull()) {
        painter.setPen(colourOf(Tone::Muted));
        return painter.drawText(visibleRegion().boundingRect().adjusted(12, 12, -12, -12),
                                Qt::AlignCenter | Qt::TextWordWrap, m_text);
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.scale(scale(), scale());
    painter.drawImage(QRectF({}, m_size), m_image);
    for (const PagePart& part : m_parts)
        if (!m_dragged || m_dragged->place.box != part.place.box)
            paintPart(painter, part);
    if (m_dragged)
        paintPart(painter, *m_dragged);
    painter.setPen(QPen(QColor(230, 90, 0), 2 / scale()));
    painter.setBrush(Qt::NoBrush);
    if (!m_outline.isNull())
        painter.drawRect(m_outline.adjusted(-3, -1.5, 3, 1.5));
}

void PageCanvas::mousePressEvent(QMouseEvent* event)
{
    m_pressed = event->pos();
    const PagePart* part = partAt(pointAt(m_pressed));
    m_edge = part ? edgeAt(*part, pointAt(m_pressed)) : -1;
}

void PageCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = pointAt(event->pos());
    if (!event->buttons().testFlag(Qt::LeftButton) || m_image.isNull()) {
        const PagePart* part = partAt(point);
        return setCursor(!part || edgeAt(*part, point) < 0 ? Qt::CrossCursor
                         : part->isTurned                  ? Qt::SplitVCursor
                                                           : Qt::SplitHCursor);
    }
    if (!m_dragged &&
        (event->pos() - m_pressed).manhattanLength() < (m_edge < 0 ? 2 * QApplication::startDragDistance() : 2))
        return;
    if (const PagePart* part = partAt(pointAt(m_pressed)); part && m_edge >= 0 && m_edge < std::ssize(part->edges)) {
        m_dragged = *part;
        m_dragged->edges[m_edge] = part->isTurned ? point.y() : point.x();
    } else {
        m_dragged = PagePart{{0, QRectF(pointAt(m_pressed), point).normalized()}};
    }
    update();
}

void PageCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (const std::optional<PagePart> drawn = std::exchange(m_dragged, std::nullopt))
        Q_EMIT tableDrawn(*drawn);
    else if (event->button() == Qt::LeftButton)
        Q_EMIT clicked(pointAt(event->pos()));
    update();
}

} // namespace cupel::ui
