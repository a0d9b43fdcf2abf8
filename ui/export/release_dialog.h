#pragma once

#include "core/release/release.h"
#include "ui/look/widgets.h"
#include "ui/session/session.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace cupel::ui {

class GridPane;

/// What blocks a release and what has changed since an earlier one; and the form that makes the next.
class ReleaseDialog : public BrowsingDialog {
    Q_OBJECT

public:
    /// The session must have a project view.
    ReleaseDialog(Session& session, QWidget* parent);

    void accept() override;

private:
    void arrange();
    void findBlockers();
    void allowRelease();
    void listReleases(const std::vector<Release>& releases);
    void compare();

    Session& m_session;
    std::vector<Release> m_releases;
    QLabel* m_blockers;
    QLabel* m_cautions;
    QPushButton* m_findings;
    QPushButton* m_conflicts;
    QComboBox* m_before;
    QComboBox* m_after;
    QPushButton* m_open;
    QPushButton* m_export;
    /// Shown once there is a release.
    QWidget* m_comparison;
    GridPane* m_changes;
    QLineEdit* m_name;
    QLineEdit* m_reviewer;
    QLineEdit* m_note;
    QLabel* m_outcome;
    QPushButton* m_release = nullptr;
    /// What is on show, once nothing is found to block it.
    SnapshotPtr m_cleared;
    LatestTask m_checking{this};
    LatestTask m_task{this};
    LatestTask m_comparing{this};
};

} // namespace cupel::ui
