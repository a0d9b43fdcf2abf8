#pragma once

#include "core/gold/summaries/summary.h"

#include <QAbstractScrollArea>

namespace cupel::ui {

/// One statistic of one column of a summary, with a bar for each group.
class BarChart : public QAbstractScrollArea {
    Q_OBJECT
public:
    BarChart();

    /// Shows the column that `row` is of, with that row marked; -1 marks none. The statistic is an index into
    /// statisticNames(), or -1 for the likeliest.
    void plot(SummarisedPtr summary, int64_t row = -1, int statistic = -1);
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

    SummarisedPtr m_summary;
    int m_statistic = 0;
    int64_t m_first = 0;
    int64_t m_end = 0;
    int64_t m_marked = -1;
    // The axis always has zero on it.
    double m_least = 0;
    double m_greatest = 0;
};

} // namespace cupel::ui
