#pragma once

#include "core/release/release.h"
#include "ui/session/session.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace cupel::ui {

class GridPane;

/// What blocks a release and what has changed since an earlier one; and the form that makes the next.
class ReleaseDialog : public QDialog {
    Q_OBJECT

public:
    /// The session must have an outlook.
    ReleaseDialog(Session& session, QWidget* parent);

    void accept() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void arrange();
    void showBlockers();
    void listReleases(const std::vector<Release>& releases);
    void compare();
    void exportEarlier();

    Session& m_session;
    std::vector<Release> m_releases;
    QLabel* m_blockers;
    QComboBox* m_before;
    QComboBox* m_after;
    QPushButton* m_export;
    GridPane* m_changes;
    QLineEdit* m_name;
    QLineEdit* m_reviewer;
    QLineEdit* m_note;
    QLabel* m_outcome;
    QPushButton* m_release = nullptr;
    LatestTask m_task{this};
    LatestTask m_comparing{this};
};

} // namespace cupel::ui
