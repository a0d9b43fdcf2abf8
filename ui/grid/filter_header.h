#pragma once

#include <QHeaderView>
#include <QSet>

namespace cupel::ui {

/// Headings that can have a filter arrow each, as in a spreadsheet.
class FilterHeader : public QHeaderView {
    Q_OBJECT
public:
    static constexpr int arrowWidth = 18;

    explicit FilterHeader(QWidget* parent);

    bool hasArrows() const { return m_hasArrows; }
    /// The columns that are filtered show a funnel.
    void showArrows(const QSet<int>& filtered);
    const QSet<int>& filtered() const { return m_filtered; }
    QRect arrowOf(int column) const;

Q_SIGNALS:
    void arrowClicked(int column);

protected:
    void paintSection(QPainter* painter, const QRect& rect, int column) const override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    bool m_hasArrows = false;
    QSet<int> m_filtered;
};

} // namespace cupel::ui
