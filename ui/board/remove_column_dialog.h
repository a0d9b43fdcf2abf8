#pragma once

#include "ui/session/edit_dialog.h"

namespace cupel::ui {

/// Deletes a canonical column or merges it into another, and first says what depends on it.
class RemoveColumnDialog : public EditDialog {
    Q_OBJECT

public:
    RemoveColumnDialog(Session& session, int column, bool merges, QWidget* parent);

private:
    Command command() const override;

    CanonicalColumn m_column;
    /// Null for deleting.
    QWidget* m_into = nullptr;
    LatestTask m_counting{this};
};

} // namespace cupel::ui
