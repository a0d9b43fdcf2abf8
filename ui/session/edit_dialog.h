#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QDialogButtonBox;
class QFormLayout;
class QHBoxLayout;
class QLabel;
class QLineEdit;

namespace cupel::ui {

/// A form whose Save button applies one command. It stays open, with the error in it, until the command succeeds.
class EditDialog : public QDialog {
    Q_OBJECT

public:
    void accept() override;

protected:
    EditDialog(Session& session, const QString& title, QWidget* parent);

    /// What Save does, given the fields as they are now. It runs on another thread.
    virtual Command command() const = 0;
    virtual void saved() {}

    QLineEdit* addLine(const QString& objectName, const QString& label, const QString& text, const QString& hint = {});
    void showOutcome(const QString& text, Severity severity);

    /// Shows what Save would do to gold.
    void previewGold() { previewGold(command()); }
    void previewGold(const Command& change);
    /// Shows what QC and the standards would find after it.
    void previewQuality(const Command& change);

    Session& m_session;
    LatestTask m_preview{this};
    /// `m_form`, and whatever is put beside it.
    QHBoxLayout* m_body;
    QFormLayout* m_form;
    QDialogButtonBox* m_buttons;

private:
    QLabel* m_outcome;
};

} // namespace cupel::ui
