#pragma once

#include "core/advise/profile.h"
#include "ui/session/session.h"

#include <QSplitter>

class QListWidget;

namespace cupel::ui {

class GridPane;
class Histograms;

/// The profile of one column or attribute, over the records of the bar that is chosen.
class ProfilesPage : public QSplitter {
    Q_OBJECT

public:
    explicit ProfilesPage(Session& session);

    void showColumn(const QString& columnId);
    void showAttribute(const AttributeRef& from);

private:
    void fill();
    void select(const QString& key);
    void profileCurrent();
    void showBar(int side, int bar);

    Session& m_session;
    QListWidget* m_list;
    Histograms* m_histograms;
    GridPane* m_grid;
    ProjectViewPtr m_projectView;
    std::shared_ptr<const Profile> m_profile;
    LatestTask m_task{this};
};

} // namespace cupel::ui
