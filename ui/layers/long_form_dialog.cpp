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

namespace {

/// The first few names, each with its first result, so that a wrong choice of column shows.
Result<QString> describeResults(const ChunkStore& store, const Table& table)
{
    const int64_t count = std::ssize(table.attributes) - table.width;
    if (count == 0)
        return tr("An ordinary table.");
    QStringList examples;
    RecordCursor results(store, table, table.parts.value);
    for (int attribute = table.width; attribute < table.width + std::min<int64_t>(count, 4); ++attribute) {
        const int64_t record = std::ranges::find(table.resultOf, attribute) - table.resultOf.begin();
        examples << table.attributes[attribute].name.left(40) + " = " + inQuotes(toQString(results.at(record).text));
    }
    CUPEL_TRY(results.status());
    return counted(count, tr("%1 attribute: "), tr("%1 attributes: ")) + examples.join("; ") +
           (count > examples.size() ? "…" : "");
}

} // namespace

LongFormDialog::LongFormDialog(Session& session, BronzePtr bronze, int table, QWidget* parent)
    : EditDialog(session, tr("One result per row"), parent), m_bronze(std::move(bronze)), m_table(table),
      m_names(new QListWidget)
{
    setObjectName("longFormDialog");
    const Table& shown = m_bronze->table(table);
    const QStringList attributes = shown.slotNames();
    const LongForm form = shown.layout.longForm.isSet() ? shown.layout.longForm : proposeLongForm(attributes);
    m_names->setObjectName("longNames");
    m_names->setTextElideMode(Qt::ElideLeft);
    m_names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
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
        box->addItem(fontMetrics().elidedText(name, Qt::ElideLeft, 380), name);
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
        return buildTable(*bronze->store, bronze->table(table).grid, layout, {}).and_then([&](const TablePtr& built) {
            return describeResults(*bronze->store, *built);
        });
    };
    m_preview.start(build, [this](const Result<QString>& text) {
        showOutcome(text ? *text : text.error().text(), text ? Severity::Valid : Severity::Fatal);
    });
}

} // namespace cupel::ui
