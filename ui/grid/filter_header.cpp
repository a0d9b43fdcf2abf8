#include "ui/grid/filter_header.h"

#include "ui/look/theme.h"
#include <QMouseEvent>
#include <QPainter>

namespace cupel::ui {

FilterHeader::FilterHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent)
{
    setSectionsClickable(true);
    setHighlightSections(true);
    setDefaultAlignment(Qt::AlignLeft | Qt::AlignTop);
}

void FilterHeader::showArrows(const QSet<int>& filtered)
{
    m_hasArrows = true;
    m_filtered = filtered;
    viewport()->update();
}

QRect FilterHeader::arrowOf(int column) const
{
    // The last pixels resize the column.
    return {sectionViewportPosition(column) + sectionSize(column) - arrowWidth - 3, 0, arrowWidth, height()};
}

void FilterHeader::paintSection(QPainter* painter, const QRect& rect, int column) const
{
    painter->save();
    QHeaderView::paintSection(painter, rect, column);
    painter->restore();
    if (!m_hasArrows)
        return;
    const bool isFiltered = m_filtered.contains(column);
    const QRect arrow(rect.right() - arrowWidth - 1, rect.top() + 1, arrowWidth, rect.height() - 2);
    const QPoint middle(arrow.center().x(), rect.top() + fontMetrics().height() / 2 + 4);
    painter->fillRect(arrow, isFiltered ? tintOf(Tone::Accent) : colourOf(Tone::Panel));
    if (isFiltered)
        return iconOf("filter", Tone::Accent).paint(painter, QRect(middle - QPoint(6, 7), QSize(14, 14)));
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(colourOf(Tone::Muted));
    painter->drawPolygon(QPolygon({{-3, -2}, {5, -2}, {1, 3}}).translated(middle));
    painter->restore();
}

void FilterHeader::mousePressEvent(QMouseEvent* event)
{
    const int column = logicalIndexAt(event->pos());
    if (m_hasArrows && column >= 0 && (event->button() == Qt::RightButton || arrowOf(column).contains(event->pos())))
        Q_EMIT arrowClicked(column);
    else
        QHeaderView::mousePressEvent(event);
}

} // namespace cupel::ui
