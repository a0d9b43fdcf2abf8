#pragma once

#include "ui/session/session.h"

#include <QSplitter>

class QToolButton;

namespace cupel::ui {

class Board;
class DeliveriesPane;
class LayerTabs;
class LineagePane;

/// The panes of an open project, at the sizes they last had.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    Workspace(ProjectPtr project, QWidget* parent);
    ~Workspace() override;

    Session& session() { return m_session; }
    DeliveriesPane& deliveries() const { return *m_deliveries; }
    Board& board() const { return *m_board; }
    LayerTabs& tabs() const { return *m_tabs; }

    /// The page of the manual for the pane that holds this widget, or else for the tab on show.
    QString manualPageFor(const QWidget* widget) const;

    void resetSizes();
    void foldBoard(bool isFolded);

private:
    void followMapping();
    void showLineage(const Subject& subject);

    Session m_session;
    DeliveriesPane* m_deliveries;
    Board* m_board;
    LayerTabs* m_tabs = nullptr;
    QSplitter* m_middle;
    QToolButton* m_fold;
    LineagePane* m_lineage;
    /// Nothing until the first project view.
    std::optional<bool> m_wasSettled;
};

} // namespace cupel::ui
