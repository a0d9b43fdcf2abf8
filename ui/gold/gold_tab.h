#pragma once

#include "core/gold/summaries/summary.h"
#include "ui/grid/grid_pane.h"

class QToolButton;

namespace cupel::ui {

class BarChart;
class ChartPanel;

/// Any of gold's tables: today's, a release's, or as of a time. A summary has its chart beside it.
class GoldTab : public GridPane {
    Q_OBJECT
public:
    GoldTab(Session& session, QWidget* parent);

    /// For the session's new project view. `noTables` is what to say where nothing is selected; empty if something is.
    void follow(const QString& identity, const QString& noTables);
    /// Goes to the wide table first.
    void revealInGold(const Subject& subject);
    /// As soon as it is there.
    void showTable(const QString& name);
    void showRelease(const QString& name);
    /// The name of the table on show.
    QString chosen() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addControls();
    void findState();
    void listTables();
    void showChosen();
    void showWide();
    void showMade(const ListingPtr& listing, const QString& emptyText);
    void showSummaryRows();
    void showNote();
    void plot();
    void openBar(int64_t row);
    void offerReleases();
    void followRows();
    // gold_menus.cpp has these.
    void addTableControls();
    void fillTableMenu(QMenu& menu);
    void saveView();
    void offerFactDate();

    QComboBox* m_tables;
    QLineEdit* m_asOf;
    QToolButton* m_back;
    BarChart* m_chart;
    ChartPanel* m_panel;
    QToolButton* m_showChart;
    QToolButton* m_dateFacts;
    /// What the output on show lacks.
    QString m_gaps;

    QString m_selection;
    QString m_noTables;
    /// Null while "As of" names nothing that there is.
    SnapshotPtr m_state;
    QString m_trouble;
    QString m_wanted;
    /// The table whose rows are on show.
    QString m_shown;
    bool m_waitsToBeSeen = false;
    SummarisedPtr m_summary;
    /// The title of the summary's row whose values are on show, and its place; empty for the summary itself.
    QString m_openTitle;
    int64_t m_openRow = -1;

    LatestTask m_finding{this};
    LatestTask m_making{this};
    LatestTask m_listing{this};
};

} // namespace cupel::ui
