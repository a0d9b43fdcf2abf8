#pragma once

#include "ui/session/edit_dialog.h"

class QComboBox;
class QListWidget;

namespace cupel::ui {

/// Says which columns of an already-long table name, hold and qualify its results.
class LongFormDialog : public EditDialog {
    Q_OBJECT

public:
    LongFormDialog(Session& session, BronzePtr bronze, int table, QWidget* parent);

private:
    Command command() const override;
    Layout chosenLayout() const;
    QComboBox* addPart(const QString& objectName, const QString& label);
    void showForm(const LongForm& form);
    void preview();

    BronzePtr m_bronze;
    int m_table;
    QListWidget* m_names;
    QComboBox* m_value;
    QComboBox* m_unit;
    QComboBox* m_flag;
    QComboBox* m_limit;
};

} // namespace cupel::ui
