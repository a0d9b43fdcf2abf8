#pragma once

#include "core/publish/publish.h"
#include "ui/session/session.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace cupel::ui {

/// Asks for an engine and a folder, and names any rule that keeps the dataset from being published.
class PublishDialog : public QDialog {
    Q_OBJECT

public:
    PublishDialog(Session& session, QWidget* parent);
    void accept() override;

private:
    Engine engine() const;

    Session& m_session;
    QComboBox* m_engine;
    QLineEdit* m_folder;
};

} // namespace cupel::ui
