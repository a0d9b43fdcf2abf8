#include "ui/layers/long_form_dialog.h"

#include "core/advise/steps/long_guess.h"
#include "core/bronze/deliveries.h"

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
    m_names->setObjectName("longNames");
    m_names->setTextElideMode(Qt::ElideLeft);
    m_names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    m_form->addRow(paragraph(
        tr("Tick the columns that together say what was measured, such as analyte and fraction. Each name that they "
           "give becomes an attribute to map. Tick none for an ordinary table."),
        Tone::Muted));
    m_form->addRow(tr("&Measured"), m_names);
    m_value = addPart("longValue", tr("&Result"));
    m_unit = addPart("longUnit", tr("&Unit"));
    m_flag = addPart("longFlag", tr("&Flag"));
    m_limit = addPart("longLimit", tr("Detection &limit"));
    connect(m_names, &QListWidget::itemChanged, this, &LongFormDialog::preview);
    resize(560, 520);
    if (const LongForm& form = m_bronze->table(table).layout.longForm; form.isSet()) {
        showForm(form);
        return;
    }
    setEnabled(false);
    m_preview.start(
        [of = m_bronze, table](Job&) {
            return sampleRecords(*of, table).map([&](const RecordSample& sample) {
                return guessLongForm(*of, table, sample).form;
            });
        },
        [this](const Result<LongForm>& form) {
            setEnabled(true);
            showForm(form.value_or(LongForm()));
        });
}

void LongFormDialog::showForm(const LongForm& form)
{
    const QStringList attributes = m_bronze->table(m_table).slotNames();
    QStringList ordered = form.names + attributes;
    ordered.removeDuplicates();
    const QSignalBlocker quiet(m_names);
    for (const QString& name : ordered)
        (new QListWidgetItem(name, m_names))->setCheckState(form.names.contains(name) ? Qt::Checked : Qt::Unchecked);
    for (const auto& [box, chosen] :
         {std::pair(m_value, form.value), {m_unit, form.unit}, {m_flag, form.flag}, {m_limit, form.limit}}) {
        const auto same = std::ranges::find(attributes, foldName(chosen), foldName);
        box->setCurrentIndex(
            std::max(0, box->findData(attributes.contains(chosen) || same == attributes.end() ? chosen : *same)));
    }
    preview();
}

QComboBox* LongFormDialog::addPart(const QString& objectName, const QString& label)
{
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(tr("None"), QString());
    for (const QString& name : m_bronze->table(m_table).slotNames())
        box->addItem(fontMetrics().elidedText(name, Qt::ElideLeft, 380), name);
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
        return cupel::setLayout(edit, *bronze, table, layout).and_then([&] {
            return layOutAlike(edit, *bronze, table);
        });
    };
}

void LongFormDialog::preview()
{
    const auto build = [bronze = m_bronze, table = m_table, form = chosenLayout().longForm](Job&) -> Result<QString> {
        return !form.isSet() ? tr("An ordinary table.")
                             : finishedResults(*bronze, table, form).map([](const QStringList& results) {
                                   return results.join("; ");
                               });
    };
    m_preview.start(build, [this](const Result<QString>& text) {
        showOutcome(text ? *text : text.error().text(), text ? Severity::Valid : Severity::Fatal);
    });
}

} // namespace cupel::ui
