#pragma once

#include "ui/look/widgets.h"
#include "ui/session/session.h"

namespace cupel::ui {

class ListingView;

/// Finds a sample's records by its key as that is typed, and goes to the one that is chosen.
class FindDialog : public BrowsingDialog {
    Q_OBJECT
public:
    /// The session must have a project view.
    FindDialog(Session& session, QWidget* parent);

private:
    void search();
    void go();

    Session& m_session;
    QLineEdit* m_key;
    ListingView* m_records;
    /// Enter came before the answer.
    bool m_goesAtOnce = false;
    LatestTask m_search{this};
};

} // namespace cupel::ui
