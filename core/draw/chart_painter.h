#pragma once

#include "core/draw/chart.h"
#include <QColor>
#include <QFont>
#include <QImage>

class QPainter;

namespace cupel {

struct ChartInks {
    QColor paper = Qt::white;
    QColor text{0x1f2328};
    QColor muted{0x59636e};
    QColor line{0xe1e4e8};
    QColor bound{0xc62828};
};

/// Where a point was drawn. Of those of a series that fall on one pixel, only the first is.
struct DrawnPoint {
    QPointF place;
    int64_t goldRow = 0;
};

std::vector<DrawnPoint> paintChart(QPainter& painter, const QRectF& area, const Chart& chart,
                                   const ChartInks& inks = {});

using Drawing = std::function<void(QPainter&, const QRectF&)>;
/// With so many of its pixels to one of the drawing's.
QImage imageOf(const Drawing& draw, QSize size, double scale);
/// As SVG if the name ends so, and otherwise as PNG.
Status savePicture(const Drawing& draw, QSize size, const QString& path, const QString& projectPath);

} // namespace cupel
