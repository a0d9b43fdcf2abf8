#pragma once

#include "ui/session/edit_dialog.h"

class QButtonGroup;
class QCheckBox;

namespace cupel::ui {

/// Asks for a decision and its reason, and shows what it would do to gold.
class DecisionDialog : public EditDialog {
    Q_OBJECT

public:
    struct Answer {
        QString value;
        int choice = 0;
        QString reason;
        bool isTicked = false;
    };
    struct Request {
        QString title;
        /// Each a label and a text.
        QList<std::pair<QString, QString>> facts;
        /// If set, a value is asked for, starting from this.
        std::optional<QString> value;
        QStringList choices;
        int choice = 0;
        /// The label of a tick box, if there is to be one.
        QString option;
        bool isTicked = false;
        QString valueLabel = tr("&Value");
        /// The reason to start from.
        QString reason;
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
    QCheckBox* m_option = nullptr;
    QLineEdit* m_reason;
};

} // namespace cupel::ui
