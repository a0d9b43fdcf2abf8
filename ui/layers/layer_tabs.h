#pragma once

#include "ui/session/session.h"

#include <QTabWidget>

class QComboBox;

namespace cupel::ui {

class FindingsTab;
class GoldTab;
class GridPane;
class QcTab;
class SourceTab;

/// Source, Bronze, Silver, Gold, Findings and SQL; and QC, where there are roles, details or standards.
class LayerTabs : public QTabWidget {
    Q_OBJECT

public:
    LayerTabs(Session& session, QWidget* parent);

    GridPane& currentPane() const;

private:
    GridPane* addPane(const QString& name, const QString& title);

    void follow();
    void showSilver();
    void showFindings();
    void showQc();
    void reveal(Layer layer, const Subject& subject);
    QString identity(int mode = 0) const;
    QString emptyText(const QString& otherwise) const;

    Session& m_session;
    /// The parent of the panes, which they have from the start so that they are styled once.
    QWidget* m_stack;
    SourceTab* m_source;
    GridPane* m_bronze;
    GridPane* m_silver;
    GoldTab* m_gold;
    FindingsTab* m_findings;
    QcTab* m_qc;
    QComboBox* m_silverMode;
    /// A link that waits for the selection to widen.
    std::optional<std::pair<Layer, Subject>> m_pending;
};

} // namespace cupel::ui
