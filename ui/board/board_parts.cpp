#include "ui/board/board_parts.h"

#include <QDragEnterEvent>
#include <QPainter>
#include <QPainterPath>

namespace cupel::ui {

Connectors::Connectors(AttributeList& attributes, ColumnList& columns) : m_attributes(attributes), m_columns(columns)
{
    setFixedWidth(44);
    for (BoardList* list : std::initializer_list<BoardList*>{&attributes, &columns}) {
        connect(list, &BoardList::rearranged, this, qOverload<>(&QWidget::update));
        connect(list, &QListWidget::currentRowChanged, this, qOverload<>(&QWidget::update));
    }
}

void Connectors::setProjectView(ProjectViewPtr projectView)
{
    m_projectView = std::move(projectView);
    update();
}

void Connectors::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_projectView)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto heightOf = [this](const BoardList& list, const QRect& row) {
        return mapFromGlobal(list.viewport()->mapToGlobal(row.center())).y() + 0.5;
    };
    for (int entry = 0; entry < std::ssize(m_projectView->entries); ++entry) {
        for (const int column : m_projectView->entries[entry].columns) {
            const QRect from = m_attributes.rectOf(entry);
            const QRect to = m_columns.rectOf(column);
            const bool isCurrent = entry == m_attributes.currentIndexOfRow() || column == m_columns.currentIndexOfRow();
            const bool isInSight =
                m_attributes.viewport()->rect().intersects(from) && m_columns.viewport()->rect().intersects(to);
            if (from.isEmpty() || to.isEmpty() || !(isCurrent || isInSight))
                continue;
            const QPointF start(0, std::clamp<double>(heightOf(m_attributes, from), 1, height() - 1));
            const QPointF end(width(), std::clamp<double>(heightOf(m_columns, to), 1, height() - 1));
            QPainterPath path(start);
            path.cubicTo({width() / 2.0, start.y()}, {width() / 2.0, end.y()}, end);
            QColor colour = colourOf(Tone::Accent);
            colour.setAlphaF(isCurrent ? 1.0F : 0.4F);
            painter.strokePath(path, QPen(colour, isCurrent ? 1.8 : 1.1));
        }
    }
}

DropButton::DropButton(const QString& objectName, const QString& icon, const QString& text, const QString& help)
    : QPushButton(iconOf(icon), text)
{
    setObjectName(objectName);
    setProperty("dropZone", true);
    setToolTip(help);
    setAcceptDrops(true);
    setCheckable(true);
}

void DropButton::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(AttributeDrag::pickedIn(event->mimeData()) != nullptr);
    setChecked(event->isAccepted());
}

void DropButton::dragLeaveEvent(QDragLeaveEvent* /*event*/)
{
    setChecked(false);
}

void DropButton::dropEvent(QDropEvent* event)
{
    setChecked(false);
    if (const Picked* attributes = AttributeDrag::pickedIn(event->mimeData())) {
        event->accept();
        Q_EMIT dropped(*attributes);
    }
}

} // namespace cupel::ui
