#include "ui/findings/reconcile_dialog.h"

#include "core/engine/partial_snapshots.h"
#include "core/write/csv.h"
#include "core/write/files.h"
#include "ui/grid/listing_view.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace cupel::ui {

ReconcileDialog::ReconcileDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_first(sourceList("firstSource", 0)),
      m_second(sourceList("secondSource", 1)), m_summary(paragraph()), m_view(new ListingView("reconciled"))
{
    setObjectName("reconcileDialog");
    setWindowTitle(tr("Reconcile two sources"));
    m_summary->setObjectName("outcome");
    QDialogButtonBox* buttons = closeButton(this);
    m_export = buttons->addButton(tr("&Export CSV…"), QDialogButtonBox::ActionRole);
    connect(m_export, &QPushButton::clicked, this, &ReconcileDialog::exportRows);

    auto* form = new QFormLayout;
    form->addRow(tr("&First"), m_first);
    form->addRow(tr("&Second"), m_second);
    auto* column = new QVBoxLayout(this);
    column->addLayout(form);
    column->addWidget(m_summary);
    column->addWidget(m_view, 1);
    column->addWidget(buttons);
    resize(820, 520);
    compare();
}

QComboBox* ReconcileDialog::sourceList(const QString& objectName, int index)
{
    const CatalogPtr catalog = m_session.project()->catalog();
    auto* list = new QComboBox;
    list->setObjectName(objectName);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const Vendor& vendor : catalog->all<Vendor>())
        list->addItem(tr("Vendor %1").arg(vendor.name), "vendor:" + vendor.name);
    for (const Delivery& delivery : catalog->all<Delivery>())
        list->addItem(tr("File %1, from %2").arg(delivery.fileName, delivery.vendor),
                      "file:" + QString::number(delivery.id));
    for (const Dataset& dataset : catalog->all<Dataset>())
        list->addItem(tr("Dataset %1").arg(dataset.name), "dataset:" + dataset.name);
    list->setCurrentIndex(std::min(index, list->count() - 1));
    connect(list, &QComboBox::currentIndexChanged, this, &ReconcileDialog::compare);
    return list;
}

void ReconcileDialog::compare()
{
    m_export->setEnabled(false);
    m_summary->setText(tr("Comparing…"));
    m_task.start([project = m_session.project(), dataset = m_session.dataset(),
                  first = m_first->currentData().toString(), second = m_second->currentData().toString()](
                     Job& job) { return reconcileSources(*project, dataset, first, second, job); },
                 [this](const Result<Reconciliation>& result) {
                     m_summary->setText(result ? result->describe() : result.error().text());
                     setTone(m_summary, result ? Tone::Text : Tone::Fatal);
                     m_view->setListing(result ? result->listing : listingOf({}, {}), false);
                     m_export->setEnabled(result.has_value());
                 });
}

void ReconcileDialog::exportRows()
{
    askWhereToSave(this, tr("Export CSV"), "reconciliation.csv", tr("CSV (*.csv)"),
                   [this, listing = m_view->listingModel().listing()](const QString& path) {
                       m_session.runAfterEdits(tr("Exporting"), [listing, path](Project& project, Job& job) {
                           return writeFile(path, project.path(),
                                            [&](QIODevice& out) { return writeCsv(*listing, {}, out, job); })
                               .map([&] { return tr("Saved %1.").arg(path); });
                       });
                   });
}

} // namespace cupel::ui
