#include "ui/board/remove_column_dialog.h"

#include "core/commands/bulk_edits.h"
#include "core/preview/dependents.h"
#include "ui/catalog/field_editor.h"
#include "ui/look/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace cupel::ui {

RemoveColumnDialog::RemoveColumnDialog(Session& session, int column, bool merges, QWidget* parent)
    : EditDialog(session, merges ? tr("Merge a column") : tr("Delete a column"), parent),
      m_column(*session.projectView()->silver().columns[column])
{
    setObjectName("removeColumnDialog");
    m_buttons->button(QDialogButtonBox::Ok)->setText(merges ? tr("Merge") : tr("Delete"));
    QLabel* dependents = paragraph(tr("Counting…"));
    dependents->setObjectName("dependents");
    dependents->setMinimumHeight(fontMetrics().height() * 3);
    m_form->addRow(dependents);
    m_form->addRow(
        paragraph(merges ? tr("What feeds it goes to the other column, and its name becomes a synonym. Its rules, "
                              "waivers and picks are deleted. This can be undone.")
                         : tr("All of that goes with it, and its attributes become unmapped. This can be undone."),
                  Tone::Muted));
    if (merges) {
        Choices others{{{}, {}}};
        for (const CanonicalColumn* other : session.projectView()->silver().columns)
            if (other->id != m_column.id)
                others.emplace_back(other->name, other->columnId);
        m_into = editorFor({}, others, {}, [this] { previewGold(); });
        m_into->setObjectName("mergeInto");
        m_form->addRow(tr("Merge &into"), m_into);
    } else {
        previewGold();
    }
    m_counting.start(
        [snapshot = session.projectView()->snapshot, column](Job&) { return describeDependents(*snapshot, column); },
        [dependents](const QString& text) { dependents->setText(text); });
}

Command RemoveColumnDialog::command() const
{
    return [column = m_column, merges = m_into != nullptr,
            id = m_into ? valueIn(*m_into) : QString()](Edit& edit) -> Status {
        if (!merges) {
            removeColumn(edit, column);
            return {};
        }
        if (id.isEmpty())
            return fail(tr("Choose the column that stays."));
        CUPEL_ASSIGN(const CanonicalColumn* into, existingColumn(edit.catalog(), column.dataset, id));
        return mergeColumns(edit, column, CanonicalColumn(*into));
    };
}

} // namespace cupel::ui
