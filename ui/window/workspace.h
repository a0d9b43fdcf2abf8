#pragma once

#include "ui/session/session.h"

#include <QSplitter>

namespace cupel::ui {

class Board;
class DeliveriesPane;
class LayerTabs;

/// The panes of an open project, at the sizes they last had.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    explicit Workspace(ProjectPtr project);
    ~Workspace() override;

    Session& session() { return m_session; }
    DeliveriesPane& deliveries() const { return *m_deliveries; }
    Board& board() const { return *m_board; }
    LayerTabs& tabs() const { return *m_tabs; }

    void resetSizes();

private:
    Session m_session;
    DeliveriesPane* m_deliveries;
    Board* m_board;
    LayerTabs* m_tabs;
    QSplitter* m_middle;
};

} // namespace cupel::ui
