#pragma once

#include "ui/session/edit_dialog.h"

class QButtonGroup;

namespace cupel::ui {

/// Asks for a decision and its reason, and shows what it would do to gold.
class DecisionDialog : public EditDialog {
    Q_OBJECT

public:
    struct Answer {
        QString value;
        int choice = 0;
        QString reason;
    };
    struct Request {
        QString title;
        /// Each a label and a text.
        QList<std::pair<QString, QString>> facts;
        /// If set, a value is asked for, starting from this.
        std::optional<QString> value;
        QStringList choices;
        int choice = 0;
        /// It runs on another thread.
        std::function<Status(Edit&, const Answer&)> decide;
    };

    DecisionDialog(Session& session, Request request, QWidget* parent);

private:
    Command commandWith(const QString& reason) const;
    Command command() const override;

    Request m_request;
    QLineEdit* m_value = nullptr;
    QButtonGroup* m_choices;
    QLineEdit* m_reason;
};

} // namespace cupel::ui
