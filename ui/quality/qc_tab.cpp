#include "ui/quality/qc_tab.h"

#include "ui/look/widgets.h"
#include "ui/quality/quality_dialog.h"
#include "ui/quality/roles_dialog.h"
#include <QComboBox>
#include <QHBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace cupel::ui {
namespace {

enum QcMode { Counts, Misses, AllChecks, InDoubt, Beyond };

ListingPtr qcListing(const QualityPtr& quality, int mode)
{
    if (mode == Misses || mode == AllChecks)
        return checksListing(quality, mode == Misses ? ChecksShown::Misses : ChecksShown::All);
    return (mode == Counts    ? qcSummaryTable(quality)
            : mode == InDoubt ? doubtedTable(quality)
                              : exceedancesTable(quality))
        .listing;
}

} // namespace

QcTab::QcTab(Session& session, QWidget* parent) : GridPane(session, "qc", parent), m_mode(new QComboBox)
{
    view().setAccessibleName(tr("QC"));
    m_mode->setObjectName("qcMode");
    m_mode->setAccessibleName(tr("What to show"));
    m_mode->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_mode->addItems({tr("Counts"), tr("Misses"), tr("All checks"), tr("Results in doubt"), tr("Exceedances")});
    QToolButton* setUp = toolButton("qcSetUp", "table", tr("Set up"));
    setUp->setPopupMode(QToolButton::InstantPopup);
    setUp->setMenu(new QMenu(setUp));
    addQualityActions(*setUp->menu(), session, this);
    controls().addWidget(m_mode);
    controls().addWidget(setUp);
    addActionButtons();
    connect(m_mode, &QComboBox::currentIndexChanged, this, [this] {
        setFilter({});
        follow();
    });
    connect(&view(), &QTableView::activated, this, &QcTab::openCounted);
}

void QcTab::follow()
{
    const ProjectViewPtr projectView = m_session.projectView();
    const QualityPtr quality = projectView ? projectView->snapshot->quality : nullptr;
    if (!quality)
        return;
    const Catalog& catalog = projectView->snapshot->catalog();
    m_mode->setItemText(Misses, tr("Misses (%1)").arg(grouped(quality->checks.missCount())));
    m_mode->setItemText(AllChecks, tr("All checks (%1)").arg(grouped(std::ssize(quality->checks.all))));
    m_mode->setItemText(Beyond, tr("Exceedances (%1)").arg(grouped(std::ssize(quality->exceedances))));
    if (!hasResults(catalog, m_session.dataset()) && m_mode->currentIndex() != Beyond && !isVisible())
        return m_mode->setCurrentIndex(Beyond);

    const int mode = m_mode->currentIndex();
    QString empty = tr("No check misses its objective.");
    if (mode == Beyond)
        empty = hasStandards(catalog, m_session.dataset())
                    ? tr("No value is beyond a standard.")
                    : tr("There are no standards yet. Choose “Set up” to type or load them.");
    else if (quality->checks.all.empty())
        empty = tr("Nothing is checked yet. Choose “Set up” to say which samples are duplicates, blanks and spikes.");
    setContent({projectView->snapshot, [quality, mode](Job&) { return qcListing(quality, mode); },
                m_session.dataset() + QString::number(mode), empty});

    QStringList notes;
    if (mode == Counts && !quality->checks.all.empty())
        notes << tr("%1 in %2. Double-click a row for its checks.")
                     .arg(counted(quality->checks.missCount(), tr("%1 miss"), tr("%1 misses")),
                          counted(std::ssize(quality->checks.all), tr("%1 check"), tr("%1 checks")));
    if (projectView->scope != projectView->silver().scope)
        notes << tr("This is of all deliveries, whatever is selected.");
    setNote(notes.join(' '), Tone::Muted);
}

void QcTab::openCounted()
{
    const std::optional<CellPosition> cell = view().currentCell();
    if (m_mode->currentIndex() != Counts || !cell) {
        if (const std::vector<CellAction> actions = currentActions();
            !actions.empty() && actions.front().name == "showSourceAction")
            actions.front().run();
        return;
    }
    constexpr int measurementColumn = 1;
    const CheckTally tally = snapshot()->quality->tallies()[view().listingModel().listing()->rowNumber(cell->row)];
    const QString name = snapshot()->silver->columns[tally.column]->name;
    m_mode->setCurrentIndex(tally.missed > 0 ? Misses : AllChecks);
    setFilter({name, measurementColumn, true});
}

} // namespace cupel::ui
