#pragma once

#include "ui/grid/grid_pane.h"

class QToolButton;

namespace cupel::ui {

class PageView;
class ShapeStrip;

/// A sheet as it was received, and the place where its layout is edited.
class SourceTab : public GridPane {
    Q_OBJECT

public:
    SourceTab(Session& session, QWidget* parent);

    /// Shows the subject's table, even if it is not among those selected.
    void revealCell(const Subject& subject);

private:
    void listTables();
    void showTable();
    void showShapes();
    void showPages(const BronzePtr& bronze, int table);
    void outlineCurrent();
    void revealPoint(int page, QPointF point);
    void fillMenu(QMenu* menu);

    QComboBox* m_tables;
    // Of the tables in the list.
    QStringList m_titles;
    QList<int64_t> m_ids;
    QToolButton* m_layoutButton;
    QToolButton* m_shapesButton;
    ShapeStrip* m_shapes;
    PageView* m_pages;
    /// The one whose shapes are on show.
    TablePtr m_shaped;
    int64_t m_tableId = 0;
    Selection m_selection;
    std::vector<Field> m_fieldsAbove;
    LatestTask m_lookAbove{this};
    LatestTask m_proposing{this};
    LatestTask m_placing{this};
};

} // namespace cupel::ui
