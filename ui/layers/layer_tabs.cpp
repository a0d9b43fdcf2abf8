#include "ui/layers/layer_tabs.h"

#include "core/base/text.h"
#include "core/bronze/bronze_listing.h"
#include "core/gold/listings/listings.h"
#include "core/silver/listings/listings.h"
#include "ui/findings/findings_tab.h"
#include "ui/gold/gold_tab.h"
#include "ui/grid/grid_pane.h"
#include "ui/layers/source_tab.h"
#include "ui/layers/sql_tab.h"
#include "ui/look/widgets.h"

#include "ui/quality/qc_tab.h"
#include <QBoxLayout>
#include <QComboBox>
#include <QStackedWidget>

namespace cupel::ui {

LayerTabs::LayerTabs(Session& session, QWidget* parent)
    : QTabWidget(parent), m_session(session), m_stack(findChild<QStackedWidget*>()),
      m_source(new SourceTab(session, m_stack))
{
    setObjectName("layerTabs");
    addTab(m_source, tr("Source"));
    m_bronze = addPane("bronze", tr("Bronze"));
    m_silver = addPane("silver", tr("Silver"));
    m_gold = new GoldTab(session, m_stack);
    addTab(m_gold, tr("Gold"));
    m_findings = new FindingsTab(session, m_stack);
    addTab(m_findings, tr("Findings"));
    addTab(new SqlTab(session, m_stack), tr("SQL"));
    m_qc = new QcTab(session, m_stack);
    setTabVisible(addTab(m_qc, tr("QC")), false);
    m_silverMode = new QComboBox;
    m_silverMode->setObjectName("silverMode");
    m_silverMode->setAccessibleName(tr("What to show"));
    m_silverMode->addItems({tr("Records"), tr("Cells")});
    m_silver->controls().addWidget(m_silverMode);
    const QStringList about{tr("The sheet as it was sent"),
                            tr("Every cell as it was sent, one in each row"),
                            tr("Each record, typed, converted and checked"),
                            tr("The finished table"),
                            tr("What is wrong, or needs a decision"),
                            tr("Ask a question in SQL")};
    for (int tab = 0; tab < about.size(); ++tab)
        setTabToolTip(tab, about[tab]);
    QLabel* line = plainLabel({}, Tone::Muted);
    line->setContentsMargins(0, 0, 10, 6);
    setCornerWidget(line);
    connect(this, &QTabWidget::currentChanged, line, [this, line](int tab) { line->setText(tabToolTip(tab)); });
    setCurrentWidget(m_gold);

    connect(m_silverMode, &QComboBox::currentIndexChanged, this, &LayerTabs::showSilver);
    connect(&session, &Session::tableRequested, this, [this](const QString& name) {
        m_gold->showTable(name);
        setCurrentWidget(m_gold);
    });
    connect(&session, &Session::releaseRequested, this, [this](const QString& name) {
        m_gold->showRelease(name);
        setCurrentWidget(m_gold);
    });
    connect(&session, &Session::findingsRequested, this, [this](bool showsConflicts) {
        m_session.select({}, m_session.dataset());
        m_findings->choose(showsConflicts);
        setCurrentWidget(m_findings);
    });
    connect(&session, &Session::projectViewChanged, this, &LayerTabs::follow);
    const auto titleGold = [this] {
        setTabText(indexOf(m_gold), m_session.isUpdating() ? tr("Gold (updating…)") : tr("Gold"));
    };
    connect(&session, &Session::updatingChanged, this, titleGold);
    connect(&session, &Session::revealRequested, this, &LayerTabs::reveal);
    const auto mark = [this](const QString& column) {
        m_silver->followChangeIn(column);
        m_gold->followChangeIn(column);
    };
    connect(&session, &Session::edited, this, [mark] { mark({}); });
    connect(&session, &Session::columnChanged, this, mark);
    titleGold();
}

GridPane& LayerTabs::currentPane() const
{
    return *static_cast<GridPane*>(currentWidget());
}

GridPane* LayerTabs::addPane(const QString& name, const QString& title)
{
    auto* pane = new GridPane(m_session, name, m_stack);
    pane->view().setAccessibleName(title);
    addTab(pane, title);
    return pane;
}

void LayerTabs::follow()
{
    const ProjectViewPtr projectView = m_session.projectView();
    m_bronze->setContent({projectView->snapshot,
                          [projectView](Job&) {
                              return std::make_shared<BronzeListing>(projectView->silver().bronze, projectView->scope);
                          },
                          identity(), emptyText(tr("These tables have no records."))});
    showSilver();
    m_gold->follow(identity(), emptyText({}));
    showFindings();
    showQc();
    if (const auto pending = std::exchange(m_pending, std::nullopt))
        reveal(pending->first, pending->second);
}

void LayerTabs::showSilver()
{
    const ProjectViewPtr projectView = m_session.projectView();
    if (!projectView)
        return;
    const int mode = m_silverMode->currentIndex();
    const auto make = [projectView, mode](Job&) {
        return mode == 0 ? recordsListing(projectView->snapshot->gold, projectView->scope)
                         : silverListing(projectView->snapshot->silver, projectView->scope);
    };
    m_silver->setContent({projectView->snapshot, make, identity(mode), emptyText(tr("These tables have no records."))});
}

void LayerTabs::showFindings()
{
    const ProjectViewPtr projectView = m_session.projectView();
    if (!projectView)
        return;
    const Review& review = projectView->review;
    const int64_t open = review.counts.fatalFindings + review.counts.warnings + review.conflicts + review.brokenRules +
                         review.ruleWarnings;
    setTabText(indexOf(m_findings), open > 0 ? tr("Findings (%1)").arg(grouped(open)) : tr("Findings"));
    m_findings->follow(identity(), emptyText({}));
}

void LayerTabs::showQc()
{
    const Snapshot& snapshot = *m_session.projectView()->snapshot;
    setTabVisible(indexOf(m_qc), hasResults(snapshot.catalog(), m_session.dataset()) ||
                                     hasStandards(snapshot.catalog(), m_session.dataset()));
    if (!snapshot.quality)
        return;
    const int64_t found = snapshot.quality->checks.missCount() + std::ssize(snapshot.quality->exceedances);
    setTabText(indexOf(m_qc), found > 0 ? tr("QC (%1)").arg(grouped(found)) : tr("QC"));
    m_qc->follow();
}

void LayerTabs::reveal(Layer layer, const Subject& subject)
{
    const ProjectViewPtr projectView = m_session.projectView();
    if (layer == Layer::Source) {
        m_source->revealCell(subject);
        return setCurrentWidget(m_source);
    }
    if (subject.table >= 0 && !std::ranges::binary_search(projectView->scope, subject.table) &&
        projectView->selection != Selection()) {
        m_pending = {layer, subject};
        return m_session.select({}, m_session.dataset());
    }
    if (layer == Layer::Mapping)
        return;
    GridPane* pane = layer == Layer::Gold ? m_gold : layer == Layer::Silver ? m_silver : m_bronze;
    layer == Layer::Gold ? m_gold->revealInGold(subject) : pane->reveal(subject);
    setCurrentWidget(pane);
}

QString LayerTabs::identity(int mode) const
{
    const Selection& selection = m_session.projectView()->selection;
    return QStringList{m_session.dataset(), selection.vendor, QString::number(selection.deliveryId),
                       QString::number(selection.tableId), QString::number(mode)}
        .join('\n');
}

QString LayerTabs::emptyText(const QString& otherwise) const
{
    const ProjectViewPtr projectView = m_session.projectView();
    if (projectView->bronze().tables.empty())
        return tr("Drop a vendor's files here, or choose “Add files”.");
    return projectView->scope.empty() ? tr("Nothing that is selected is in this dataset.") : otherwise;
}

} // namespace cupel::ui
