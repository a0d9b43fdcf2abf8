#pragma once

#include "core/draw/chart_painter.h"
#include "ui/session/session.h"
#include <QWidget>

class QComboBox;

namespace cupel::ui {

/// Shows a chart that was drawn on another thread, and tells which point is clicked.
class ChartCanvas : public QWidget {
    Q_OBJECT
public:
    ChartCanvas();

    /// With no chart, it shows the text.
    void setChart(std::shared_ptr<const Chart> chart, const QString& text = {});
    const std::shared_ptr<const Chart>& chart() const { return m_chart; }
    const std::vector<DrawnPoint>& points() const { return m_points; }

Q_SIGNALS:
    void pointClicked(int64_t goldRow);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void draw();
    const DrawnPoint* pointNear(QPointF place) const;

    std::shared_ptr<const Chart> m_chart;
    QString m_text;
    QImage m_image;
    std::vector<DrawnPoint> m_points;
    std::optional<QPointF> m_clicked;
    LatestTask m_drawing{this};
};

/// A chart of the rows of gold that a grid shows, with what to draw chosen above it.
class ChartPanel : public QWidget {
    Q_OBJECT
public:
    explicit ChartPanel(Session& session);

    /// The listing is gold's, or a view of it. A column of numbers becomes the one to draw.
    void setRows(const SnapshotPtr& snapshot, const ListingPtr& rows, const QString& filter, int column = -1);

Q_SIGNALS:
    void valueClicked(const cupel::Subject& subject);

private:
    void offerColumns();
    void plot();
    void save();

    Session& m_session;
    SnapshotPtr m_snapshot;
    ListingPtr m_rows;
    QString m_filter;
    QComboBox* m_kind;
    QComboBox* m_value;
    QComboBox* m_against;
    QComboBox* m_by;
    ChartCanvas* m_canvas;
    LatestTask m_plotting{this};
};

} // namespace cupel::ui
