#pragma once

#include "ui/look/widgets.h"
#include "ui/session/session.h"

class QComboBox;

namespace cupel::ui {

class GridPane;
class ProfilesPage;

/// The dataset across its vendors: profiles, all mappings, the matrix, the timeline and the scorecard.
class OverviewDialog : public BrowsingDialog {
    Q_OBJECT

public:
    /// The session must have a project view.
    OverviewDialog(Session& session, QWidget* parent);

    ProfilesPage& profiles() const { return *m_profiles; }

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
