#pragma once

#include "core/preview/what_if.h"
#include "ui/board/attribute_list.h"

namespace cupel::ui {

/// The canonical columns by category, each with a chip per attribute that feeds it. They take drops.
class ColumnList : public BoardList {
    Q_OBJECT

public:
    ColumnList();

    void setProjectView(ProjectViewPtr projectView);
    void setSearch(const QString& text);

    /// What the column under the drag says.
    void setWhatIf(const WhatIf& whatIf);

Q_SIGNALS:
    /// A drag is over this column, or with a null one, over none.
    void hovered(const cupel::ui::Picked& attributes, const cupel::CanonicalColumn* column, cupel::MapMode mode);
    void dropped(const cupel::ui::Picked& attributes, const cupel::CanonicalColumn& column, cupel::MapMode mode);
    void editRequested(int column);
    void mappingOpened(int entry, int column);
    void unmapRequested(int entry, int column);

protected:
    void paintRow(QPainter& painter, const QRect& rect, int index) const override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Chip {
        /// -1 for the chip that counts those that do not fit.
        int entry = -1;
        QString text;
        QRect rect;

        QRect cross() const { return entry < 0 ? QRect() : QRect(rect.right() - 17, rect.top(), 18, rect.height()); }
    };

    void fill();
    std::vector<Chip> chipsOf(int column, const QRect& row) const;
    std::optional<Chip> chipAt(QPoint position) const;
    void hover(const Picked& attributes, int column, MapMode mode);

    ProjectViewPtr m_projectView;
    QString m_search;
    /// Per column, the entries mapped to it.
    std::vector<std::vector<int>> m_feeders;
    int m_hovered = -1;
    MapMode m_mode = MapMode::Instead;
    WhatIf m_whatIf;
};

} // namespace cupel::ui
