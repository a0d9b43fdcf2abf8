#pragma once

#include "ui/session/edit_dialog.h"

namespace cupel::ui {

/// A mapping's unit and note, and who made it.
class MappingDialog : public EditDialog {
    Q_OBJECT

public:
    /// `columnName` is empty for an attribute that is ignored.
    MappingDialog(Session& session, Mapping mapping, const QString& columnName, QWidget* parent);

private:
    Command command() const override;

    Mapping m_mapping;
    QLineEdit* m_unit;
    QLineEdit* m_notes;
};

} // namespace cupel::ui
