#include "ui/board/history_dialog.h"

#include "ui/grid/listing_view.h"

#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QPushButton>

namespace cupel::ui {

HistoryDialog::HistoryDialog(Session& session, const AttributeRef& from, QWidget* parent)
    : EditDialog(session, tr("History of %1").arg(inQuotes(from.attribute)), parent),
      m_view(new ListingView("historyGrid"))
{
    setObjectName("historyDialog");
    m_body->addWidget(m_view);
    QPushButton* revert = m_buttons->button(QDialogButtonBox::Ok);
    revert->setText(tr("Revert this change"));
    revert->setEnabled(false);
    connect(m_view, &ListingView::currentCellChanged, this, [this, revert] {
        revert->setEnabled(m_view->currentCell().has_value());
        previewGold();
    });
    m_loading.start([project = session.project(), from](Job&) { return mappingHistory(*project, from); },
                    [this](const Result<std::vector<MappingChange>>& changes) {
                        m_changes = changes.value_or(std::vector<MappingChange>());
                        m_view->setEmptyText(changes ? tr("It has never been mapped.") : changes.error().text());
                        m_view->setListing(historyListing(*m_session.project()->catalog(), m_changes), false);
                    });
    resize(900, 380);
}

Command HistoryDialog::command() const
{
    const std::optional<CellPosition> cell = m_view->currentCell();
    return [change = cell ? m_changes[cell->row] : MappingChange()](Edit& edit) { return revertChange(edit, change); };
}

} // namespace cupel::ui
