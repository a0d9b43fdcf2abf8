#include "ui/lineage/find_dialog.h"

#include "core/base/text.h"
#include "core/gold/lineage/find.h"
#include "ui/grid/listing_view.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QVBoxLayout>

namespace cupel::ui {

FindDialog::FindDialog(Session& session, QWidget* parent)
    : BrowsingDialog(parent), m_session(session), m_key(searchField("sampleKey", tr("Its key, or a part of it"))),
      m_records(new ListingView("foundRecords"))
{
    setObjectName("findDialog");
    setWindowTitle(tr("Find by key"));
    m_records->setAccessibleName(tr("Its records"));
    m_records->setSelectionBehavior(QAbstractItemView::SelectRows);
    QDialogButtonBox* buttons = dialogButtons(this, tr("Go to it"));
    disconnect(buttons, &QDialogButtonBox::accepted, this, nullptr);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_key);
    column->addWidget(m_records, 1);
    column->addWidget(buttons);
    connect(m_key, &QLineEdit::textChanged, this, &FindDialog::search);
    connect(&session, &Session::projectViewChanged, this, &FindDialog::search);
    connect(m_key, &QLineEdit::returnPressed, this, &FindDialog::go);
    connect(m_records, &QTableView::activated, this, &FindDialog::go);
    connect(buttons, &QDialogButtonBox::accepted, this, &FindDialog::go);
    resize(820, 380);
    m_key->setFocus();
    search();
}

void FindDialog::search()
{
    m_goesAtOnce = false;
    m_search.start([gold = m_session.projectView()->snapshot->gold,
                    text = m_key->text()](Job& job) { return findSample(gold, text, job); },
                   [this](const Result<ListingPtr>& found) {
                       m_records->setListing(found.value_or(listingOf({}, {})), false);
                       m_records->setEmptyText(!found ? found.error().text()
                                               : m_key->text().trimmed().isEmpty()
                                                   ? tr("Type the %1. Quarantined and replaced records are found too.")
                                                         .arg(m_session.projectView()->silver().keyNames())
                                                   : tr("No record has that in its key."));
                       if (found && (*found)->rowCount() > 0)
                           m_records->goTo({0, 0});
                       if (m_goesAtOnce)
                           go();
                   });
}

void FindDialog::go()
{
    m_goesAtOnce = m_search.isRunning();
    const std::optional<CellPosition> cell = m_records->currentCell();
    if (m_goesAtOnce || !cell)
        return;
    const Subject record = m_records->listingModel().listing()->subjectAt(*cell);
    const bool isInGold = m_session.projectView()->snapshot->gold->rowOf(record.table, record.record).has_value();
    accept();
    Q_EMIT m_session.revealRequested(isInGold ? Layer::Gold : Layer::Silver, record);
}

} // namespace cupel::ui
