#pragma once

#include "ui/session/session.h"

#include <QTabWidget>

class QComboBox;
class QLineEdit;

namespace cupel::ui {

class FindingsTab;
class GridPane;
class SourceTab;

/// Source, Bronze, Silver, Gold, Findings and SQL.
class LayerTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit LayerTabs(Session& session);

    GridPane& currentPane() const;

private:
    GridPane* addPane(const QString& name, const QString& title);
    QComboBox* addModes(GridPane* pane, const QString& name, const QStringList& modes);
    void follow();
    void showSilver();
    void showGold();
    void showGoldOf(const SnapshotPtr& snapshot, const Scope& part);
    void showGoldNote();
    void showFindings();
    void reveal(Layer layer, const Subject& subject);
    QString identity(int mode = 0) const;
    QString emptyText(const QString& otherwise) const;

    Session& m_session;
    SourceTab* m_source;
    GridPane* m_bronze;
    GridPane* m_silver;
    GridPane* m_gold;
    FindingsTab* m_findings;
    QComboBox* m_silverMode;
    QComboBox* m_goldMode;
    QLineEdit* m_asOf;
    LatestTask m_past{this};
    /// What the note says while gold is shown as of an earlier time.
    QString m_pastNote;
    /// A link that waits for the selection to widen.
    std::optional<std::pair<Layer, Subject>> m_pending;
};

} // namespace cupel::ui
