#pragma once

#include "ui/grid/grid_pane.h"

namespace cupel::ui {

/// All that waits for a steward's look, with a button for each thing that can be done about the current row.
class FindingsTab : public GridPane {
    Q_OBJECT

public:
    FindingsTab(Session& session, QWidget* parent);

    /// `identity` is as in GridContent. `emptyText` is for when there are no tables at all.
    void follow(const QString& identity, const QString& emptyText);

    void choose(bool showsConflicts);

private:
    void showMode();
    void countDrift();

    void open();
    bool isGrouped() const override;

    QComboBox* m_mode;

    QString m_selection;
    QString m_noTables;
    int64_t m_openDrift = 0;
};

} // namespace cupel::ui
