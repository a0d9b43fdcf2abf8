#include "ui/board/column_dialog.h"

#include "core/commands/validation.h"
#include "core/load/row_text.h"
#include "core/preview/dependents.h"
#include "core/preview/formula_preview.h"
#include "ui/board/reading_preview.h"
#include "ui/look/widgets.h"

#include "core/catalog/categories.h"
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace cupel::ui {

ColumnDialog::ColumnDialog(Session& session, CanonicalColumn column, QWidget* parent)
    : CatalogDialog(session, column.id == 0 ? tr("New canonical column") : tr("Canonical column"), tr("Column"),
                    parent),
      m_column(std::move(column)), m_category(new QComboBox), m_type(new QComboBox),
      m_isKey(new QCheckBox(tr("Part of the &key: gold has one row per key"))),
      m_isRequired(new QCheckBox(tr("&Required: a record without it is quarantined")))
{
    setObjectName("columnDialog");
    QStringList categories{"sample_identifier", "date", "measurement", detailCategory, roleCategory, senderCategory};
    for (const CanonicalColumn* other : session.projectView()->silver().columns)
        categories << other->category;
    categories.removeDuplicates();
    m_category->setEditable(true);
    m_category->addItems(categories);
    m_category->setCurrentText(m_column.category);
    m_type->setObjectName("columnType");
    m_type->addItems(namesOf<DataType>());
    m_type->setCurrentIndex(static_cast<int>(m_column.type));
    m_isKey->setObjectName("columnIsKey");
    m_isKey->setChecked(m_column.isKey);
    m_isRequired->setChecked(m_column.isRequired);

    m_name = addLine("columnName", tr("&Name"), m_column.name);
    if (const int index = session.projectView()->silver().columnIndex(m_column.columnId); index >= 0) {
        QLabel* renaming = paragraph(describeRenaming(*session.projectView()->snapshot, index), Tone::Warning);
        m_form->addRow(QString(), renaming);
        m_form->setRowVisible(renaming, false);
        connect(m_name, &QLineEdit::textChanged, this, [this, renaming](const QString& name) {
            m_form->setRowVisible(renaming, name.trimmed() != m_column.name);
        });
    }
    m_form->addRow(tr("&Category"), m_category);
    m_form->addRow(tr("&Type"), m_type);
    m_unit = addLine("columnUnit", tr("&Unit"), m_column.unit);
    m_min = addLine("columnMin", tr("M&in"), m_column.min);
    m_max = addLine("columnMax", tr("Ma&x"), m_column.max);
    for (const char* name : {"non_detects", "tolerance"})
        m_ofNumbers.push_back(addField("columns", name, valuesOf(m_column)));
    m_letterCase = addField("columns", "letter_case", valuesOf(m_column));
    m_format = addLine("columnFormat", tr("Sho&w as"), m_column.format,
                       tr("Such as 0.00, #,##0.00 or dd/mm/yyyy. The value keeps all its digits"));
    m_form->addRow(QString(), m_isKey);
    m_form->addRow(QString(), m_isRequired);
    m_description = addLine("columnDescription", tr("&Description"), m_column.description);
    m_synonyms =
        addLine("columnSynonyms", tr("&Synonyms"), m_column.synonyms, tr("Other names to find it by, split by |"));
    const std::initializer_list<QWidget*> order{m_name,  m_category,     m_type,         m_unit,       m_min,
                                                m_max,   m_ofNumbers[0], m_ofNumbers[1], m_letterCase, m_format,
                                                m_isKey, m_isRequired,   m_description,  m_synonyms};
    for (const auto* field = order.begin(); field + 1 != order.end(); ++field)
        setTabOrder(*field, *(field + 1));

    for (QLineEdit* line : {m_name, m_unit, m_min, m_max})
        connect(line, &QLineEdit::textChanged, this, &ColumnDialog::preview);
    for (QCheckBox* box : {m_isKey, m_isRequired})
        connect(box, &QCheckBox::toggled, this, &ColumnDialog::preview);
    connect(m_type, &QComboBox::currentIndexChanged, this, &ColumnDialog::preview);
    addFormula();
    for (const char* table : {Rule::table, ValueMapEntry::table, UnitFactor::table})
        if (m_column.id != 0)
            addRows(table, {{"canonical_column_id", m_column.columnId}});
    setMinimumWidth(600);
    preview();
    m_name->setFocus();
}

void ColumnDialog::addFormula()
{
    addForm(tr("Formula"));
    m_formula = sqlBox("columnFormula", tr("Formula"), 4);
    m_formula->setPlaceholderText("CASE WHEN ph < 7 THEN 'acid' WHEN ph >= 7 THEN 'basic' END");
    m_formula->setPlainText(m_column.formula);
    m_computed = new ReadingPreview;
    m_computed->setEmptyText({});
    m_form->addRow(paragraph(tr("With a formula, the column is computed in each record from its other columns, in SQL. "
                                "A non-detect is NULL, with name_qualifier and name_limit beside it."),
                             Tone::Muted));
    m_form->addRow(m_formula);
    m_form->addRow(m_computed);
    connect(m_formula, &QPlainTextEdit::textChanged, this, &ColumnDialog::preview);
}

Command ColumnDialog::command() const
{
    CanonicalColumn column = m_column;
    column.name = m_name->text();
    column.category = m_category->currentText().trimmed();
    column.type = static_cast<DataType>(m_type->currentIndex());
    column.unit = m_unit->text().trimmed();
    column.min = isOrdered(column.type) ? m_min->text() : QString();
    column.max = isOrdered(column.type) ? m_max->text() : QString();
    column.formula = m_formula->toPlainText().trimmed();
    column.format = m_format->text().trimmed();
    column.isKey = m_isKey->isChecked();
    column.isRequired = m_isRequired->isChecked();
    column.description = m_description->text().trimmed();
    column.synonyms = m_synonyms->text().trimmed();
    column.nonDetects = ShownNonDetects::AsReported;
    if (isNumeric(column.type))
        restore(values()["non_detects"], column.nonDetects);
    column.letterCase = LetterCase::AsWritten;
    if (column.type == DataType::String)
        restore(values()["letter_case"], column.letterCase);
    column.tolerance = isNumeric(column.type) ? values()["tolerance"] : QString();
    return withRows([column](Edit& edit) { return saveColumn(edit, column).map([](const QString&) {}); });
}

void ColumnDialog::saved()
{
    Q_EMIT m_session.columnChanged(m_name->text().trimmed());
}

void ColumnDialog::preview()
{
    for (QLineEdit* bound : {m_min, m_max})
        bound->setEnabled(isOrdered(static_cast<DataType>(m_type->currentIndex())));
    for (QWidget* field : m_ofNumbers)
        field->setEnabled(isNumeric(static_cast<DataType>(m_type->currentIndex())));
    m_letterCase->setEnabled(static_cast<DataType>(m_type->currentIndex()) == DataType::String);
    const bool isComputed = !m_formula->toPlainText().trimmed().isEmpty();
    m_preview.drop();
    if (!isComputed || m_name->text().trimmed().isEmpty())
        m_computed->clearRows();
    if (m_name->text().trimmed().isEmpty())
        return showOutcome(isComputed ? tr("Give the column a name to see its values.") : QString(), Severity::Valid);
    if (!isComputed)
        return previewGold();
    m_computed->preview(
        [project = m_session.project(), dataset = m_session.dataset(), change = command(),
         name = m_name->text()](Job& job) { return whatIfComputed(*project, dataset, change, name, job); },
        [this](const WhatIf& outcome) { showOutcome(outcome.text, outcome.severity); }, tr("No record gets a value."));
}

} // namespace cupel::ui
