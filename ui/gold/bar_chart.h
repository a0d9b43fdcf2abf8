#pragma once

#include "core/gold/summaries/summary.h"

#include "ui/session/session.h"
#include <QAbstractScrollArea>

namespace cupel::ui {

/// One statistic of one column of a summary, with a bar for each group.
class BarChart : public QAbstractScrollArea {
    Q_OBJECT
public:
    BarChart();

    /// Shows the column that `row` is of, with that row marked; -1 marks none. The statistic is a place among the
    /// summary's, or -1 for the likeliest. With `shown`, a view of its table, only those rows have bars, in that order.
    void plot(SummarisedPtr summary, int64_t row = -1, int statistic = -1, const ListingPtr& shown = {});
    /// All the bars, as PNG or SVG.
    void save(Session& session);
    /// In the viewport.
    QRect lineOf(int64_t row) const;

Q_SIGNALS:
    void barClicked(int64_t row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    int lineHeight() const { return fontMetrics().height() + 8; }
    /// -1 for none.
    int64_t rowAt(QPoint point) const;
    QString labelOf(int64_t row) const;
    QString figureOf(int64_t row) const;
    void fitScrollBar();
    /// Those from the place `top` on that fit.
    void paintBars(QPainter& painter, QSize size, int top) const;

    SummarisedPtr m_summary;
    int m_statistic = 0;
    /// Of the summary.
    std::vector<int64_t> m_rows;
    int64_t m_marked = -1;
    // The axis always has zero on it.
    double m_least = 0;
    double m_greatest = 0;
};

} // namespace cupel::ui
