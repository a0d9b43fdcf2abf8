#pragma once

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace cupel::ui {

class NewProjectDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewProjectDialog(QWidget* parent);

    QString path() const;
    /// Empty for none.
    QString templateName() const;

private:
    QLineEdit* m_name;
    QLineEdit* m_folder;
    QComboBox* m_template;
};

} // namespace cupel::ui
