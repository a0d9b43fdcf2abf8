#include "core/commands/vendors.h"
#include "ui/board/board.h"
#include "ui/board/filter_dialog.h"
#include "ui/board/history_dialog.h"
#include "ui/board/remove_column_dialog.h"
#include "ui/board/split_dialog.h"
#include "ui/lineage/flow_dialog.h"
#include "ui/look/widgets.h"
#include "ui/overview/overview_dialog.h"
#include "ui/overview/profiles_page.h"
#include "ui/steps/spellings_dialog.h"

#include <QMenu>
#include <QToolButton>

// The board's context menus.
namespace cupel::ui {
namespace {

ProfilesPage& openProfiles(Session& session, QWidget* parent)
{
    auto* dialog = new OverviewDialog(session, parent);
    present(dialog);
    return dialog->profiles();
}

} // namespace

void Board::openAttributeMenu(const QPoint& position)
{
    const Picked attributes = m_attributes->picked();
    if (attributes.entries.empty())
        return;
    QMenu* menu = popupMenu(this);
    connect(&m_session, &Session::projectViewChanged, menu, &QMenu::close);
    addSuggestionActions(*menu, m_attributes->currentIndexOfRow());
    menu->addAction(tr("Map to…"), this, &Board::openMapTo);
    menu->addAction(tr("New column from this"), this, [this, attributes] { makeColumns(attributes); });
    menu->addAction(tr("Ignore"), this, [this, attributes] { map(attributes, {}, MapMode::Instead); });
    const int entry = m_attributes->currentIndexOfRow();
    if (entry >= 0)
        menu->addAction(tr("Split over columns…"), this, [this, from = attributes.projectView->entries[entry].ref] {
            present(new SplitDialog(m_session, from, this));
        });
    if (const MappingState state = entry < 0 ? MappingState::Unmapped : attributes.projectView->entries[entry].state;
        state == MappingState::Mapped || state == MappingState::Ignored) {
        const std::vector<int>& columns = attributes.projectView->entries[entry].columns;
        menu->addAction(tr("Unmap"), this, [this, attributes] { unmap(attributes); });
        for (const int column : columns.empty() ? std::vector{-1} : columns)
            menu->addAction(column < 0
                                ? tr("Edit the note…")
                                : tr("Edit the mapping to %1…")
                                      .arg(withoutMnemonics(attributes.projectView->silver().columns[column]->name)),
                            this, [this, entry, column] { openMapping(entry, column); });
    }
    if (entry >= 0) {
        const AttributeRef from = attributes.projectView->entries[entry].ref;
        if (const BoardEntry& shown = attributes.projectView->entries[entry];
            (shown.state == MappingState::Mapped || shown.state == MappingState::Ignored) &&
            attributes.projectView->silver().vendors().size() > 1)
            menu->addAction(tr("Do the same for all vendors"), this, [this, from] {
                m_session.apply([from](Edit& edit) { return mapForAllVendors(edit, from); });
            });
        menu->addAction(tr("Filter by its values…"), this, [this, from] {
            present(new FilterDialog(m_session,
                                     {.dataset = from.dataset, .vendor = from.vendor, .attribute = from.attribute},
                                     from.attribute, this));
        });
        menu->addAction(tr("Profile…"), this, [this, from] { openProfiles(m_session, this).showAttribute(from); });
        menu->addAction(tr("History…"), this, [this, from] { present(new HistoryDialog(m_session, from, this)); });
    }
    menu->addSeparator();
    menu->addAction(tr("Ignore all that still need mapping"), this, &Board::ignoreUnmapped)
        ->setEnabled(!attributes.projectView->review.unmapped.empty());
    menu->addAction(m_createColumns->text(), this, &Board::createColumnsForUnmapped)
        ->setEnabled(!attributes.projectView->review.unmapped.empty());
    menu->popup(m_attributes->viewport()->mapToGlobal(position));
}

void Board::openColumnMenu(const QPoint& position)
{
    const int index = m_columns->currentIndexOfRow();
    if (index < 0)
        return;
    const std::vector<const CanonicalColumn*>& columns = m_session.projectView()->silver().columns;
    const CanonicalColumn column = *columns[index];
    QMenu* menu = popupMenu(this);
    connect(&m_session, &Session::projectViewChanged, menu, &QMenu::close);
    menu->addAction(tr("Edit the column…"), this, [this, index] { editColumn(index); });
    QMenu* mappings = menu->addMenu(tr("Edit a mapping"));
    const std::vector<BoardEntry>& entries = m_session.projectView()->entries;
    for (int entry = 0; entry < std::ssize(entries); ++entry)
        if (std::ranges::count(entries[entry].columns, index) > 0)
            mappings->addAction(
                withoutMnemonics(
                    tr("From %1 of %2…").arg(inQuotes(entries[entry].ref.attribute), entries[entry].ref.vendor)),
                this, [this, entry, index] { openMapping(entry, index); });
    mappings->setEnabled(!mappings->isEmpty());
    if (column.type == DataType::String && column.formula.isEmpty())
        menu->addAction(tr("Spellings…"), this,
                        [this, index] { present(new SpellingsDialog(m_session, index, this)); });
    menu->addAction(tr("Filter by its values…"), this, [this, column] {
        present(
            new FilterDialog(m_session, {.dataset = column.dataset, .columnId = column.columnId}, column.name, this));
    });
    for (const auto& [text, place] : {std::pair(tr("Move to the front of gold"), 0),
                                      {tr("Move left in gold"), index - 1},
                                      {tr("Move right in gold"), index + 1}}) {
        const Command move = [column, to = place](Edit& edit) {
            moveColumn(edit, column, to);
            return Status();
        };
        menu->addAction(text, this, [this, move] { m_session.apply(move); })
            ->setEnabled(place != index && place >= 0 && place < std::ssize(columns));
    }
    menu->addAction(tr("Profile…"), this,
                    [this, id = column.columnId] { openProfiles(m_session, this).showColumn(id); });
    menu->addAction(tr("Show its flow…"), this,
                    [this, index] { present(new FlowDialog(m_session.projectView()->snapshot, index, this)); });
    menu->addAction(tr("Merge into another…"), this,
                    [this, index] { present(new RemoveColumnDialog(m_session, index, true, this)); });
    menu->addAction(tr("Delete…"), this,
                    [this, index] { present(new RemoveColumnDialog(m_session, index, false, this)); });
    menu->popup(m_columns->viewport()->mapToGlobal(position));
}

} // namespace cupel::ui
