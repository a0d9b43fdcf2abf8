#include "ui/layers/long_form_dialog.h"

#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/bronze/table_builder.h"
#include "core/read/layout/fields.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>

namespace cupel::ui {

LongFormDialog::LongFormDialog(Session& session, BronzePtr bronze, int table, QWidget* parent)
    : EditDialog(session, tr("One result per row"), parent), m_bronze(std::move(bronze)), m_table(table),
      m_names(new QListWidget)
{
    setObjectName("longFormDialog");
    const Table& shown = m_bronze->table(table);
    const QStringList attributes = shown.slotNames();
    const LongForm form = shown.layout.longForm.isSet() ? shown.layout.longForm : proposeLongForm(attributes);
    m_names->setObjectName("longNames");
    QStringList ordered = form.names + attributes;
    ordered.removeDuplicates();
    for (const QString& name : ordered)
        (new QListWidgetItem(name, m_names))->setCheckState(form.names.contains(name) ? Qt::Checked : Qt::Unchecked);
    m_form->addRow(paragraph(
        tr("Tick the columns that together say what was measured, such as analyte and fraction. Each name that they "
           "give becomes an attribute to map. Tick none for an ordinary table."),
        Tone::Muted));
    m_form->addRow(tr("&Measured"), m_names);
    m_value = addPart("longValue", tr("&Result"), attributes, form.value);
    m_unit = addPart("longUnit", tr("&Unit"), attributes, form.unit);
    m_flag = addPart("longFlag", tr("&Flag"), attributes, form.flag);
    m_limit = addPart("longLimit", tr("Detection &limit"), attributes, form.limit);
    connect(m_names, &QListWidget::itemChanged, this, &LongFormDialog::preview);
    resize(560, 520);
    preview();
}

QComboBox* LongFormDialog::addPart(const QString& objectName, const QString& label, const QStringList& attributes,
                                   const QString& chosen)
{
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(tr("None"), QString());
    for (const QString& name : attributes)
        box->addItem(name, name);
    const auto same = std::ranges::find(attributes, foldName(chosen), foldName);
    box->setCurrentIndex(
        std::max(0, box->findData(attributes.contains(chosen) || same == attributes.end() ? chosen : *same)));
    m_form->addRow(label, box);
    connect(box, &QComboBox::activated, this, &LongFormDialog::preview);
    return box;
}

Layout LongFormDialog::chosenLayout() const
{
    LongForm form{{},
                  m_value->currentData().toString(),
                  m_unit->currentData().toString(),
                  m_flag->currentData().toString(),
                  m_limit->currentData().toString()};
    for (int row = 0; row < m_names->count(); ++row)
        if (m_names->item(row)->checkState() == Qt::Checked)
            form.names << m_names->item(row)->text();
    Layout layout = m_bronze->table(m_table).layout;
    layout.longForm = form.isSet() ? form : LongForm();
    return layout;
}

Command LongFormDialog::command() const
{
    return [bronze = m_bronze, table = m_table, layout = chosenLayout()](Edit& edit) {
        return cupel::setLayout(edit, *bronze, table, layout);
    };
}

void LongFormDialog::preview()
{
    const auto build = [bronze = m_bronze, table = m_table, layout = chosenLayout()](Job&) {
        return buildTable(*bronze->store, bronze->table(table).grid, layout, {});
    };
    m_preview.start(build, [this](const Result<TablePtr>& built) {
        if (!built)
            return showOutcome(built.error().text(), Severity::Fatal);
        const Table& table = **built;
        QStringList names;
        for (size_t i = table.width; i < table.attributes.size() && names.size() < 5; ++i)
            names << table.attributes[i].name.left(40);
        const int64_t count = std::ssize(table.attributes) - table.width;
        showOutcome(count == 0 ? tr("An ordinary table.")
                               : counted(count, tr("%1 attribute: "), tr("%1 attributes: ")) + names.join("; ") +
                                     (count > names.size() ? "…" : ""),
                    Severity::Valid);
    });
}

} // namespace cupel::ui
