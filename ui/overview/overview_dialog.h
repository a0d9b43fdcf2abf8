#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QComboBox;

namespace cupel::ui {

class GridPane;
class ProfilesPage;

/// The dataset across its vendors: profiles, all mappings, the matrix, the timeline and the scorecard.
class OverviewDialog : public QDialog {
    Q_OBJECT

public:
    enum Page { Profiles, AllMappings, Matrix, Timeline, Scorecard };

    /// The session must have an outlook.
    OverviewDialog(Session& session, Page page, QWidget* parent);

    ProfilesPage& profiles() const { return *m_profiles; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void follow();

    Session& m_session;
    ProfilesPage* m_profiles;
    GridPane* m_matrix;
    GridPane* m_timeline;
    GridPane* m_scorecard;
    QComboBox* m_vendor;
};

} // namespace cupel::ui
