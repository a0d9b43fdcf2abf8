#include "ui/layers/layer_tabs.h"

#include "core/base/text.h"
#include "core/bronze/bronze_listing.h"
#include "core/engine/slices.h"
#include "core/gold/listings.h"
#include "core/release/release.h"
#include "core/silver/listings.h"
#include "ui/findings/findings_tab.h"
#include "ui/grid/grid_pane.h"
#include "ui/layers/source_tab.h"
#include "ui/layers/sql_tab.h"
#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace cupel::ui {

namespace {

QStringList notesOnGold(const Outlook& outlook)
{
    QStringList notes = outlook.review.missing.mid(0, 3);
    const auto isLong = [&](int table) { return outlook.bronze().table(table).layout.longForm.isSet(); };
    if (outlook.silver().keyColumns.empty() && !outlook.silver().columns.empty() &&
        std::ranges::any_of(outlook.scope, isLong))
        notes << tr(
            "Each result is a row of its own until there is a key: double-click the column that names the sample.");
    if (outlook.review.conflicts > 0)
        notes << counted(outlook.review.conflicts, tr("%1 value is in conflict: see Findings."),
                         tr("%1 values are in conflict: see Findings."));
    return notes;
}

} // namespace

LayerTabs::LayerTabs(Session& session) : m_session(session), m_source(new SourceTab(session))
{
    setObjectName("layerTabs");
    addTab(m_source, tr("Source"));
    m_bronze = addPane("bronze", tr("Bronze"));
    m_silver = addPane("silver", tr("Silver"));
    m_gold = addPane("gold", tr("Gold"));
    m_findings = new FindingsTab(session);
    addTab(m_findings, tr("Findings"));
    addTab(new SqlTab(session), tr("SQL"));
    m_silverMode = addModes(m_silver, "silverMode", {tr("Records"), tr("Cells")});
    m_goldMode = addModes(m_gold, "goldMode", {tr("Values"), tr("With sources")});
    m_asOf = new QLineEdit;
    m_asOf->setObjectName("goldAsOf");
    m_asOf->setPlaceholderText(tr("As of now"));
    m_asOf->setAccessibleName(tr("As of"));
    m_asOf->setToolTip(
        tr("Type a date such as 2025-03-04, a time or the name of a release, to see gold as it stood then"));
    m_asOf->setClearButtonEnabled(true);
    m_asOf->setFixedWidth(fontMetrics().horizontalAdvance("2025-03-04") + 48);
    m_gold->controls().addWidget(m_asOf);
    setCurrentWidget(m_gold);

    connect(m_silverMode, &QComboBox::currentIndexChanged, this, &LayerTabs::showSilver);
    connect(m_goldMode, &QComboBox::currentIndexChanged, this, &LayerTabs::showGold);
    connect(m_asOf, &QLineEdit::textChanged, this, &LayerTabs::showGold);
    connect(&session, &Session::outlookChanged, this, &LayerTabs::follow);
    connect(&session, &Session::updatingChanged, this, &LayerTabs::showGoldNote);
    connect(&session, &Session::revealRequested, this, &LayerTabs::reveal);
    const auto mark = [this](const QString& column) {
        m_silver->view().listingModel().markColumn(column);
        m_gold->view().listingModel().markColumn(column);
    };
    connect(&session, &Session::edited, this, [mark] { mark({}); });
    connect(&session, &Session::columnChanged, this, mark);
    showGoldNote();
}

GridPane& LayerTabs::currentPane() const
{
    return *static_cast<GridPane*>(currentWidget());
}

GridPane* LayerTabs::addPane(const QString& name, const QString& title)
{
    auto* pane = new GridPane(m_session, name);
    pane->view().setAccessibleName(title);
    addTab(pane, title);
    return pane;
}

QComboBox* LayerTabs::addModes(GridPane* pane, const QString& name, const QStringList& modes)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(tr("What to show"));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->addItems(modes);
    pane->controls().addWidget(box);
    return box;
}

void LayerTabs::follow()
{
    const OutlookPtr outlook = m_session.outlook();
    m_bronze->setContent(
        {outlook->snapshot,
         [outlook](Job&) { return std::make_shared<BronzeListing>(outlook->silver().bronze, outlook->scope); },
         identity(), emptyText(tr("These tables have no records."))});
    showSilver();
    showGold();
    showFindings();
    if (const auto pending = std::exchange(m_pending, std::nullopt))
        reveal(pending->first, pending->second);
}

void LayerTabs::showSilver()
{
    const OutlookPtr outlook = m_session.outlook();
    if (!outlook)
        return;
    const int mode = m_silverMode->currentIndex();
    const auto make = [outlook, mode](Job&) {
        return mode == 0 ? recordsListing(outlook->snapshot->gold, outlook->scope)
                         : silverListing(outlook->snapshot->silver, outlook->scope);
    };
    m_silver->setContent({outlook->snapshot, make, identity(mode), emptyText(tr("These tables have no records."))});
}

void LayerTabs::showGold()
{
    const OutlookPtr outlook = m_session.outlook();
    if (!outlook)
        return;
    const QString time = m_asOf->text().trimmed();
    m_past.drop();
    if (time.isEmpty()) {
        m_pastNote.clear();
        return showGoldOf(outlook->snapshot, outlook->scope);
    }
    using Past = std::pair<SnapshotPtr, QString>;
    const auto lookBack = [project = m_session.project(), dataset = m_session.dataset(),
                           time](Job& job) -> Result<Past> {
        const Result<Release> release = releaseNamed(*project, time);
        CUPEL_ASSIGN(const SnapshotPtr snapshot,
                     release ? snapshotOf(*project, *release, job) : snapshotAsOf(*project, dataset, time, job));
        return Past(
            snapshot,
            release
                ? describeRelease(*release) + '.'
                : tr("As of %1: all deliveries as they stood then, under today's mappings and decisions.").arg(time));
    };
    m_past.start(lookBack, [this](const Result<Past>& past) {
        m_pastNote = past ? past->second : past.error().text();
        if (past)
            return showGoldOf(past->first, past->first->silver->scope);
        m_gold->setContent({m_session.outlook()->snapshot, {}, {}, {}});
        showGoldNote();
    });
}

/// Only the rows that the tables of `part` have a record in.
void LayerTabs::showGoldOf(const SnapshotPtr& snapshot, const Scope& part)
{
    const int mode = m_goldMode->currentIndex();
    const auto make = [snapshot, part, mode](Job&) {
        const ListingPtr all = goldListing(snapshot->gold, snapshot->overlaps, mode == 1);
        return part == snapshot->silver->scope ? all : subsetOf(all, snapshot->gold->rowsFrom(part));
    };
    const QString empty =
        snapshot->silver->columns.empty()
            ? tr("There are no canonical columns yet. Drag an attribute onto “New column”, or choose “Create columns”.")
            : tr("No record has reached gold yet.");
    m_gold->setContent({snapshot, make, identity(mode), emptyText(empty)});
    showGoldNote();
}

void LayerTabs::showGoldNote()
{
    const OutlookPtr outlook = m_session.outlook();
    const QStringList notes = outlook ? notesOnGold(*outlook) : QStringList();
    // The note keeps its height while gold updates, so that the rows under it do not jump.
    setTabText(indexOf(m_gold), m_session.isUpdating() ? tr("Gold (updating…)") : tr("Gold"));
    m_gold->setNote(m_pastNote.isEmpty() ? notes.join(' ') : m_pastNote,
                    m_session.isUpdating() ? Tone::Muted : Tone::Warning);
}

void LayerTabs::showFindings()
{
    const OutlookPtr outlook = m_session.outlook();
    if (!outlook)
        return;
    const Review& review = outlook->review;
    const int64_t findings = review.counts.fatalFindings + review.counts.warnings;
    setTabText(indexOf(m_findings), findings + review.conflicts > 0
                                        ? tr("Findings (%1)").arg(grouped(findings + review.conflicts))
                                        : tr("Findings"));
    m_findings->follow(identity(), emptyText({}));
}

void LayerTabs::reveal(Layer layer, const Subject& subject)
{
    const OutlookPtr outlook = m_session.outlook();
    if (layer == Layer::Source) {
        m_source->revealCell(subject);
        return setCurrentWidget(m_source);
    }
    if (subject.table >= 0 && !std::ranges::binary_search(outlook->scope, subject.table) &&
        outlook->selection != Selection()) {
        m_pending = {layer, subject};
        return m_session.select({}, m_session.dataset());
    }
    if (layer == Layer::Mapping)
        return;
    GridPane* pane = layer == Layer::Gold ? m_gold : layer == Layer::Silver ? m_silver : m_bronze;
    // Gold as of an earlier time has other tables, so a record of today's cannot be found in it.
    if (pane == m_gold && subject.goldRow < 0)
        m_asOf->clear();
    pane->reveal(subject);
    setCurrentWidget(pane);
}

QString LayerTabs::identity(int mode) const
{
    const Selection& selection = m_session.outlook()->selection;
    return QStringList{m_session.dataset(), selection.vendor, QString::number(selection.deliveryId),
                       QString::number(selection.tableId), QString::number(mode)}
        .join('\n');
}

QString LayerTabs::emptyText(const QString& otherwise) const
{
    const OutlookPtr outlook = m_session.outlook();
    if (outlook->bronze().tables.empty())
        return tr("Drop a vendor's files here, or choose “Add files”.");
    return outlook->scope.empty() ? tr("Nothing that is selected is in this dataset.") : otherwise;
}

} // namespace cupel::ui
