#pragma once

#include "ui/session/edit_dialog.h"

class QPlainTextEdit;

namespace cupel::ui {

class RowsEditor;

/// A saved query with its tests, which run as they are typed.
class QueryDialog : public EditDialog {
    Q_OBJECT
public:
    QueryDialog(Session& session, SavedQuery query, QWidget* parent);

private:
    Command command() const override;
    void saved() override;
    void preview();

    /// Under the name that its tests know it by.
    SavedQuery m_query;
    QLineEdit* m_name = nullptr;
    QLineEdit* m_description = nullptr;
    QPlainTextEdit* m_sql;
    RowsEditor* m_tests = nullptr;
};

} // namespace cupel::ui
