#include "ui/catalog/catalog_dialog.h"

#include "core/commands/validation.h"
#include "core/load/catalog_table.h"
#include "core/load/row_text.h"
#include "ui/catalog/rows_editor.h"
#include "ui/look/widgets.h"

#include <QFormLayout>
#include <QTabWidget>

namespace cupel::ui {

CatalogDialog::CatalogDialog(Session& session, const QString& title, const QString& firstTab, QWidget* parent)
    : EditDialog(session, title, parent), m_tabs(new QTabWidget)
{
    m_tabs->setObjectName("dialogTabs");
    m_tabs->setTabBarAutoHide(true);
    m_body->addWidget(m_tabs, 1);
    if (!firstTab.isEmpty())
        addForm(firstTab);
}

void CatalogDialog::addForm(const QString& title)
{
    auto* page = new QWidget;
    m_form = new QFormLayout(page);
    m_tabs->addTab(page, title);
}

QWidget* CatalogDialog::addField(const QString& table, const QString& name, const Values& values,
                                 const Choices& choices)
{
    const TableField& field = *std::ranges::find(catalogTable(table)->fields, name, &TableField::name);
    QWidget* editor = editorFor(
        field, choices.isEmpty() ? choicesOf(field, *m_session.project()->catalog(), m_session.dataset()) : choices,
        values[name], [this] { preview(); });
    editor->setObjectName(name);
    m_form->addRow(field.kind == TableField::Kind::Flag ? QString() : field.label, editor);
    return m_fields.emplace_back(editor);
}

RowsEditor* CatalogDialog::addRows(const QString& table, const Values& fixed)
{
    auto* editor = new RowsEditor(m_session, table, fixed);
    m_tabs->addTab(editor, editor->table().title);
    connect(editor, &RowsEditor::changed, this, [this] { preview(); });
    return m_rows.emplace_back(editor);
}

Values CatalogDialog::values() const
{
    Values values;
    for (const QWidget* field : m_fields)
        values[field->objectName()] = valueIn(*field);
    return values;
}

Command CatalogDialog::withRows(const Command& first) const
{
    std::vector<Command> commands{first};
    for (const RowsEditor* editor : m_rows)
        commands.push_back(editor->command());
    return [commands](Edit& edit) -> Status {
        for (const Command& command : commands)
            CUPEL_TRY(command(edit));
        return validateReferences(edit.catalog());
    };
}

TablesDialog::TablesDialog(Session& session, QWidget* parent)
    : CatalogDialog(session, tr("Rules and tables"), {}, parent)
{
    setObjectName("tablesDialog");
    for (const CatalogTable& table : ruleTables())
        addRows(table.name);
    resize(1080, 540);
    preview();
}

Command TablesDialog::command() const
{
    return withRows([](Edit&) { return Status(); });
}

DatasetDialog::DatasetDialog(Session& session, QWidget* parent)
    : CatalogDialog(session, tr("Dataset"), tr("Versions"), parent)
{
    setObjectName("datasetDialog");
    const CatalogPtr catalog = session.project()->catalog();
    const Values stored = valuesOf(*catalog->datasetNamed(session.dataset()));
    Choices dates{{tr("The time received"), {}}};
    for (const CanonicalColumn* column : catalog->columnsOf(session.dataset()))
        if (hasDate(column->type))
            dates.emplace_back(column->name, column->columnId);
    m_form->addRow(tr("Dataset"), paragraph(session.dataset()));
    addField(Dataset::table, "duplicates", stored);
    addField(Dataset::table, "history", stored);
    addField(Dataset::table, "report_date_column", stored, dates);
    addField(Dataset::table, "retention_days", stored);
    preview();
}

Command DatasetDialog::command() const
{
    Values row = values();
    row["dataset"] = m_session.dataset();
    return [row](Edit& edit) { return catalogTable(Dataset::table)->put(edit, {row["dataset"], {rowOf(row)}}); };
}

} // namespace cupel::ui
