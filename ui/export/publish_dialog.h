#pragma once

#include "core/publish/publish.h"
#include "ui/session/session.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace cupel::ui {

/// Asks for an engine and a folder, and names any rule that keeps the dataset from being published.
class PublishDialog : public QDialog {
    Q_OBJECT

public:
    /// The session must have a project view.
    PublishDialog(Session& session, QWidget* parent);
    void accept() override;

private:
    Engine engine() const;
    void describe();

    Session& m_session;
    QComboBox* m_engine;
    QLineEdit* m_folder;
    QLabel* m_summary;
    QPushButton* m_accept = nullptr;
};

} // namespace cupel::ui
