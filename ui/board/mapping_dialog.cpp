#include "ui/board/mapping_dialog.h"

#include "core/base/text.h"
#include "core/commands/validation.h"
#include "core/load/catalog_table.h"
#include "core/load/row_text.h"
#include "core/preview/what_if.h"
#include "ui/board/reading_preview.h"
#include "ui/catalog/rows_editor.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QTabWidget>

namespace cupel::ui {
namespace {

/// With no table there is nothing to choose from, and names are typed.
Choices attributesOf(const Table& table, const QString& none)
{
    if (table.width == 0)
        return {};
    Choices choices{{none, {}}};
    for (const QString& name : table.slotNames())
        choices.emplace_back(name, name);
    return choices;
}

int narrownessOf(const AttributeRef& ref)
{
    return ref.tableId != 0 ? 2 : ref.feedId != 0 ? 1 : 0;
}

} // namespace

MappingDialog::MappingDialog(Session& session, Mapping mapping, int table, QWidget* parent)
    : CatalogDialog(session, tr("Mapping"), tr("Mapping"), parent), m_mapping(std::move(mapping)),
      m_reach(new QComboBox(this))
{
    setObjectName("mappingDialog");
    const Bronze& bronze = session.projectView()->bronze();
    const CanonicalColumn* column =
        m_mapping.columnId.isEmpty() ? nullptr : bronze.catalog->columnCalled(m_mapping.dataset, m_mapping.columnId);
    m_form->addRow(tr("Attribute"), paragraph(tr("%1 of %2").arg(inQuotes(m_mapping.attribute), m_mapping.vendor)));
    m_form->addRow(
        tr("Column"),
        paragraph(
            column
                ? QStringList{column->name, '(' + (nameOf(column->type) + ' ' + column->unit).trimmed() + ')'}.join(' ')
                : tr("None: it is ignored")));
    m_form->addRow(tr("Mapped by"), paragraph(m_mapping.author + ", " + shownTime(m_mapping.mappedAt)));
    if (table >= 0)
        addReach(bronze.tables[table]);
    m_reach->setVisible(table >= 0);
    addField("mappings", "notes", valuesOf(m_mapping));
    if (!column)
        return;

    static const Table noTable;
    addRecipe(*column, table < 0 ? noTable : bronze.table(table));
    RowsEditor* valueMap = addRows(ValueMapEntry::table, {{"canonical_column_id", column->columnId}});
    m_readings = new ReadingPreview;
    m_readings->setToolTip(tr("Double-click a value to map it to another"));
    m_body->addWidget(m_readings, 1);
    connect(m_readings, &QTableView::doubleClicked, this, [this, valueMap] {
        m_tabs->setCurrentWidget(valueMap);
        valueMap->startRow({{"from_value", m_readings->currentText()}, {"vendor_id", m_mapping.vendor}});
    });
    resize(1060, 480);
    preview();
}

void MappingDialog::addReach(const BronzeTable& table)
{
    const auto add = [&](const QString& text, int64_t feedId, int64_t tableId) {
        m_reaches.push_back({m_mapping.dataset, m_mapping.vendor, m_mapping.attribute, feedId, tableId});
        m_reach->addItem(text);
    };
    add(tr("All files of %1").arg(m_mapping.vendor), 0, 0);
    if (table.entry->feedId != 0)
        add(tr("Files laid out like %1").arg(table.title()), table.entry->feedId, 0);
    add(tr("Only %1").arg(table.title()), 0, table.entry->id);
    m_reach->setObjectName("mappingReach");
    m_reach->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_reach->setCurrentIndex(
        static_cast<int>(std::ranges::find(m_reaches, attributeOf(m_mapping)) - m_reaches.begin()));
    m_form->addRow(tr("Applies to"), m_reach);
    connect(m_reach, &QComboBox::currentIndexChanged, this, &MappingDialog::preview);
}

/// A field that does not suit the column's type is shown only if it is set, so that it can be cleared.
void MappingDialog::addRecipe(const CanonicalColumn& column, const Table& table)
{
    const Values stored = valuesOf(m_mapping);
    const Values unset = valuesOf(Mapping());
    const auto add = [&](const QStringList& names, bool suits, const Choices& choices = {}) {
        for (const QString& name : names)
            if (suits || stored[name] != unset[name])
                addField("mappings", name, stored, choices);
    };
    const bool isNumber = isNumeric(column.type);
    add({"unit", "ignore_stated_unit", "factor", "offset", "decimal_mark"}, isNumber);
    add({"date_order", "date_format"}, hasDate(column.type));

    addForm(tr("Beside it"));
    m_form->addRow(paragraph(tr("Other attributes of the same record that belong to this value."), Tone::Muted));
    const Choices beside =
        attributesOf(table, table.layout.longForm.isSet() ? tr("As the long layout says") : tr("None"));
    add({"unit_attribute", "limit_attribute"}, isNumber, beside);
    add({"limit_unit_attribute"}, isNumber, attributesOf(table, tr("Its header, or else the value's")));
    add({"flag_attribute"}, true, beside);
    add({"join_attribute"}, true, attributesOf(table, tr("Nothing")));

    addForm(tr("Text"));
    m_form->addRow(paragraph(tr("Changes to the text, in this order, before it is typed."), Tone::Muted));
    add({"split_on", "split_part", "extract", "find", "replace_with", "letter_case", "reference", "reference_field"},
        true);
}

AttributeRef MappingDialog::target() const
{
    return m_reach->currentIndex() < 0 ? attributeOf(m_mapping) : m_reaches[m_reach->currentIndex()];
}

Command MappingDialog::command() const
{
    return withRows([from = attributeOf(m_mapping), to = target(), columnId = m_mapping.columnId,
                     row = rowOf(values())](Edit& edit) -> Status {
        CUPEL_ASSIGN(const Row cells, storedCells(edit, from.dataset, catalogTable("mappings")->fields, row));
        std::vector<Mapping> mappings = mappingsOf(edit.catalog(), from);
        for (Mapping& mapping : mappings) {
            if (mapping.columnId != columnId)
                continue;
            assign(mapping, cells);
            CUPEL_TRY(validateRecipe(edit.catalog(), mapping));
        }
        // A narrower mapping overrides the wider one, which stays. To widen one, it has to go.
        if (narrownessOf(to) < narrownessOf(from))
            CUPEL_TRY(setMappings(edit, from, {}));
        edit.setName(tr("Edit the mapping of %1").arg(inQuotes(from.attribute)));
        return setMappings(edit, to, mappings);
    });
}

void MappingDialog::preview()
{
    if (m_readings)
        m_readings->preview(m_session, command(), target(),
                            [this](const WhatIf& outcome) { showOutcome(outcome.text, outcome.severity); });
}

} // namespace cupel::ui
