#pragma once

#include "core/advise/profile.h"

#include <QWidget>

namespace cupel::ui {

/// A row for each side of a profile: its figures, and its histogram over the bars that all share.
class Histograms : public QWidget {
    Q_OBJECT

public:
    Histograms();

    /// Null for none.
    void setProfile(std::shared_ptr<const Profile> profile);
    QRect rectOf(int side, int bar) const;

Q_SIGNALS:
    /// The bar is -1 for all of the side's.
    void chosen(int side, int bar);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rowHeight() const;
    int labelsHeight() const;
    std::pair<int, int> barAt(const QPoint& point) const;
    void choose(int side, int bar);
    void paintSide(QPainter& painter, int side) const;

    std::shared_ptr<const Profile> m_profile;
    int m_side = -1;
    int m_bar = -1;
};

} // namespace cupel::ui
