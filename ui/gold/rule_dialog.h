#pragma once

#include "ui/session/edit_dialog.h"

class QCheckBox;
class QPlainTextEdit;

namespace cupel::ui {

class ReadingPreview;

/// A new rule across columns, above the rows that would break it.
class RuleDialog : public EditDialog {
    Q_OBJECT
public:
    RuleDialog(Session& session, QWidget* parent);

private:
    Command command() const override;
    QString name() const;
    void preview();

    QPlainTextEdit* m_formula;
    QLineEdit* m_name = nullptr;
    QCheckBox* m_blocks;
    ReadingPreview* m_rows;
};

} // namespace cupel::ui
