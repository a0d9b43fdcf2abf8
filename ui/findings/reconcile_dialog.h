#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace cupel::ui {

class ListingView;

/// Two sources matched by key, such as a manifest of samples sent and the results received.
class ReconcileDialog : public QDialog {
    Q_OBJECT

public:
    ReconcileDialog(Session& session, QWidget* parent);

private:
    QComboBox* sourceList(const QString& objectName, int index);
    void compare();
    void exportRows();

    Session& m_session;
    QComboBox* m_first;
    QComboBox* m_second;
    QLabel* m_summary;
    ListingView* m_view;
    QPushButton* m_export;
    LatestTask m_task{this};
};

} // namespace cupel::ui
