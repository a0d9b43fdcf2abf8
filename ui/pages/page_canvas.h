#pragma once

#include "core/read/pdf/page_place.h"
#include <QImage>
#include <QWidget>

namespace cupel::ui {

/// One page of a PDF, as wide as the widget, with its tables tinted. Places are in the page's points.
class PageCanvas : public QWidget {
    Q_OBJECT

public:
    PageCanvas();

    /// A null image shows `text` instead.
    void setPage(const QImage& image, QSizeF size, const QString& text);
    void setParts(std::vector<PagePart> parts);
    void setOutline(const QRectF& box);

    QPoint pixelOf(QPointF point) const { return (point * scale()).toPoint(); }
    QPointF pointAt(QPoint pixel) const { return QPointF(pixel) / scale(); }
    const PagePart* partAt(QPointF point) const;
    /// The edge of `part` that is within reach of the point, or -1.
    int edgeAt(const PagePart& part, QPointF point) const;

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

Q_SIGNALS:
    void clicked(QPointF point);
    /// A table was drawn, which has no edges, or an edge of one was moved.
    void tableDrawn(const cupel::PagePart& part);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    double scale() const { return width() / m_size.width(); }

    QImage m_image;
    QSizeF m_size{612, 792};
    QString m_text;
    std::vector<PagePart> m_parts;
    QRectF m_outline;

    QPoint m_pressed;
    /// What is being drawn, or has its edge `m_edge` moved.
    std::optional<PagePart> m_dragged;
    int m_edge = -1;
};

} // namespace cupel::ui
