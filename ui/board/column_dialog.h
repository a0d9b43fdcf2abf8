#pragma once

#include "ui/catalog/catalog_dialog.h"

class QCheckBox;
class QComboBox;
class QPlainTextEdit;

namespace cupel::ui {

class ReadingPreview;

/// A canonical column's definition, with what it would do to gold shown as it is typed.
class ColumnDialog : public CatalogDialog {
    Q_OBJECT

public:
    ColumnDialog(Session& session, CanonicalColumn column, QWidget* parent);

private:
    Command command() const override;
    void saved() override;
    void preview() override;
    void addFormula();

    CanonicalColumn m_column;
    QLineEdit* m_name;
    QComboBox* m_category;
    QComboBox* m_type;
    QLineEdit* m_unit;
    QLineEdit* m_min;
    QLineEdit* m_max;
    QCheckBox* m_isKey;
    QCheckBox* m_isRequired;
    QLineEdit* m_description;
    QLineEdit* m_synonyms;
    std::vector<QWidget*> m_ofNumbers;
    QWidget* m_letterCase;
    QLineEdit* m_format;
    QPlainTextEdit* m_formula = nullptr;
    ReadingPreview* m_computed = nullptr;
};

} // namespace cupel::ui
