#include "ui/board/mapping_dialog.h"

#include "core/base/text.h"
#include "ui/look/widgets.h"

#include <QFormLayout>
#include <QLineEdit>

namespace cupel::ui {

MappingDialog::MappingDialog(Session& session, Mapping mapping, const QString& columnName, QWidget* parent)
    : EditDialog(session, tr("Mapping"), parent), m_mapping(std::move(mapping))
{
    setObjectName("mappingDialog");
    m_form->addRow(tr("Attribute"), paragraph(tr("%1 of %2").arg(inQuotes(m_mapping.attribute), m_mapping.vendor)));
    m_form->addRow(tr("Column"), paragraph(columnName.isEmpty() ? tr("None: it is ignored") : columnName));
    m_form->addRow(tr("Mapped by"), paragraph(m_mapping.author + ", " + m_mapping.mappedAt));
    m_notes = addLine("mappingNotes", tr("&Note"), m_mapping.notes, tr("Why it is mapped this way"));
    m_unit = addLine("mappingUnit", tr("Vendor's &unit"), m_mapping.unit, tr("Checked against the column's unit"));
    m_form->setRowVisible(m_unit, !columnName.isEmpty());
}

Command MappingDialog::command() const
{
    return [from = attributeOf(m_mapping), columnId = m_mapping.columnId, unit = m_unit->text().trimmed(),
            notes = m_notes->text().trimmed()](Edit& edit) {
        std::vector<Mapping> mappings = mappingsOf(edit.catalog(), from);
        for (Mapping& mapping : mappings)
            if (mapping.columnId == columnId)
                std::tie(mapping.unit, mapping.notes) = std::tie(unit, notes);
        edit.setName(tr("Edit the mapping of %1").arg(inQuotes(from.attribute)));
        return setMappings(edit, from, mappings);
    };
}

} // namespace cupel::ui
