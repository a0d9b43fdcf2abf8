#include "ui/gold/gold_tab.h"

#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/engine/partial_snapshots.h"
#include "core/gold/listings/listings.h"
#include "core/release/release.h"
#include "core/view/sort_filter.h"
#include "ui/gold/bar_chart.h"
#include "ui/gold/query_dialog.h"
#include "ui/gold/summary_dialog.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace cupel::ui {
namespace {

bool isWide(const QString& table)
{
    return table == "gold" || table == "provenance";
}

QStringList notesOnGold(const ProjectView& projectView)
{
    QStringList notes = projectView.review.missing.mid(0, 3);
    const auto isLong = [&](int table) { return projectView.bronze().table(table).layout.longForm.isSet(); };
    if (projectView.silver().keyColumns.empty() && !projectView.silver().columns.empty() &&
        std::ranges::any_of(projectView.scope, isLong))
        notes << tr(
            "Each result is a row of its own until there is a key: double-click the column that names the sample.");
    if (projectView.review.conflicts > 0)
        notes << counted(projectView.review.conflicts, tr("%1 value is in conflict: see Findings."),
                         tr("%1 values are in conflict: see Findings."));
    if (const QualityPtr& quality = projectView.snapshot->quality; quality && !quality->exceedances.empty())
        notes << counted(std::ssize(quality->exceedances), tr("%1 value is or may be beyond a standard: see QC."),
                         tr("%1 values are or may be beyond a standard: see QC."));
    if (const int64_t broken = projectView.review.brokenRules + projectView.review.ruleWarnings; broken > 0)
        notes << counted(broken, tr("%1 check across columns fails: see Findings."),
                         tr("%1 checks across columns fail: see Findings."));
    return notes;
}

} // namespace

GoldTab::GoldTab(Session& session)
    : GridPane(session, "gold"), m_tables(new QComboBox), m_asOf(new QLineEdit),
      m_back(toolButton("backToSummary", "undo", tr("Back to the summary"), false)), m_chart(new BarChart)
{
    view().setAccessibleName(tr("Gold"));
    addControls();
    body().addWidget(m_chart, 2);
    m_chart->hide();
    m_back->hide();
    connect(m_tables, &QComboBox::currentIndexChanged, this, &GoldTab::showChosen);
    connect(m_asOf, &QLineEdit::textChanged, this, &GoldTab::findState);
    connect(m_chart, &BarChart::barClicked, this, &GoldTab::openBar);
    connect(m_back, &QToolButton::clicked, this, [this] { openBar(-1); });
    connect(this, &GridPane::currentChanged, this, &GoldTab::plot);
    connect(&view(), &QTableView::activated, this, [this] {
        if (const std::optional<CellPosition> cell = view().currentCell(); cell && currentSubject().aggregate)
            openBar(view().listingModel().listing()->rowNumber(cell->row));
    });
    connect(&session, &Session::updatingChanged, this, &GoldTab::showNote);
}

void GoldTab::addControls()
{
    m_tables->setObjectName("goldTable");
    m_tables->setAccessibleName(tr("Table"));
    m_tables->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_tables->setMinimumContentsLength(14);
    m_tables->setMaxVisibleItems(20);
    QToolButton* more = toolButton("goldTables", "chart", tr("Summaries and saved queries"), false);
    more->setPopupMode(QToolButton::InstantPopup);
    more->setMenu(new QMenu(more));
    connect(more->menu(), &QMenu::aboutToShow, this, [this, more] { fillTableMenu(*more->menu()); });
    m_asOf->setObjectName("goldAsOf");
    m_asOf->setPlaceholderText(tr("As of now"));
    m_asOf->setAccessibleName(tr("As of"));
    m_asOf->setToolTip(
        tr("Type a date such as 2025-03-04, a time or the name of a release, to see gold as it stood then"));
    m_asOf->setClearButtonEnabled(true);
    m_asOf->setFixedWidth(fontMetrics().horizontalAdvance("2025-03-04") + 66);
    QAction* releases = m_asOf->addAction(iconOf("history", Tone::Muted), QLineEdit::LeadingPosition);
    releases->setToolTip(tr("Choose a release"));
    connect(releases, &QAction::triggered, this, &GoldTab::offerReleases);
    for (QWidget* control : std::initializer_list<QWidget*>{m_tables, m_back, more, m_asOf})
        controls().addWidget(control);
}

void GoldTab::offerReleases()
{
    m_listing.start([project = m_session.project()](Job&) { return releasesOf(*project); },
                    [this](const Result<std::vector<Release>>& releases) {
                        if (!releases)
                            return m_session.announceError(releases.error());
                        QMenu* menu = popupMenu(this);
                        menu->addAction(tr("Now"), m_asOf, &QLineEdit::clear);
                        for (auto one = releases->rbegin(); one != releases->rend(); ++one)
                            if (one->dataset == m_session.dataset())
                                menu->addAction(withoutMnemonics(titleOf(*one)), this,
                                                [this, name = one->name] { showRelease(name); });
                        if (menu->actions().size() == 1)
                            menu->addAction(tr("There is no release yet"))->setEnabled(false);
                        menu->popup(m_asOf->mapToGlobal(m_asOf->rect().bottomLeft()));
                    });
}

void GoldTab::fillTableMenu(QMenu& menu)
{
    menu.clear();
    const ProjectViewPtr projectView = m_session.projectView();
    if (!projectView)
        return;
    const Catalog& catalog = projectView->snapshot->catalog();
    menu.addAction(tr("New &summary…"), this, [this] { present(new SummaryDialog(m_session, {}, this)); });
    menu.addAction(tr("New saved &query…"), this, [this] { present(new QueryDialog(m_session, {}, this)); });
    const auto* summary = savedAs<Summary>(catalog, m_session.dataset(), chosen());
    const auto* query = savedAs<SavedQuery>(catalog, m_session.dataset(), chosen());
    if ((!summary && !query) || !m_asOf->text().isEmpty())
        return;
    menu.addSeparator();
    menu.addAction(tr("&Edit %1…").arg(chosen()), this, [this, projectView, summary, query] {
        summary ? present(new SummaryDialog(m_session, *summary, this))
                : present(new QueryDialog(m_session, *query, this));
    });
    menu.addAction(tr("&Delete %1").arg(chosen()), this, [this, dataset = m_session.dataset(), name = chosen()] {
        m_session.apply([=](Edit& edit) { return removeSavedTable(edit, dataset, name); });
    });
}

QString GoldTab::chosen() const
{
    return m_tables->currentData().toString();
}

void GoldTab::follow(const QString& identity, const QString& noTables)
{
    m_selection = identity;
    m_noTables = noTables;
    if (m_asOf->text().trimmed().isEmpty() || !m_state || m_state->silver->dataset != m_session.dataset() ||
        m_state->release.isEmpty())
        findState();
}

void GoldTab::showTable(const QString& name)
{
    m_wanted = name;
    m_asOf->clear();
    if (const int index = m_tables->findData(name); index >= 0)
        m_tables->setCurrentIndex(index);
    if (chosen() == name)
        m_wanted.clear();
}

void GoldTab::showRelease(const QString& name)
{
    m_asOf->setText(name);
}

void GoldTab::revealInGold(const Subject& subject)
{
    // Gold as of an earlier time has other tables, so a record of today's cannot be found in it.
    if (subject.goldRow < 0)
        m_asOf->clear();
    if (!isWide(chosen()))
        m_tables->setCurrentIndex(0);
    reveal(subject);
}

void GoldTab::findState()
{
    const QString time = m_asOf->text().trimmed();
    m_finding.drop();
    if (!m_session.projectView())
        return;
    const auto take = [this](const Result<SnapshotPtr>& state) {
        m_state = state.value_or(nullptr);
        listTables();
        showChosen();
        m_trouble = state ? QString() : state.error().text();
        showNote();
    };
    if (time.isEmpty())
        return take(m_session.projectView()->snapshot);
    m_finding.start(
        [project = m_session.project(), dataset = m_session.dataset(), time](Job& job) {
            const Result<Release> release = releaseNamed(*project, time);
            return release ? snapshotOf(*project, *release, job) : snapshotAsOf(*project, dataset, time, job);
        },
        take, tr("Looking back"));
}

void GoldTab::listTables()
{
    if (!m_state)
        return;
    QStringList names = goldTableNames(m_state->catalog(), m_state->silver->dataset);
    names.insert(1, "provenance");
    const QString current = names.contains(m_wanted) ? std::exchange(m_wanted, {}) : chosen();
    const QSignalBlocker blocker(m_tables);
    m_tables->clear();
    for (const QString& name : names)
        m_tables->addItem(name == "provenance" ? tr("gold, with sources") : name, name);
    m_tables->setCurrentIndex(std::max(0, m_tables->findData(current)));
}

void GoldTab::showEvent(QShowEvent* event)
{
    if (m_waitsToBeSeen)
        showChosen();
    GridPane::showEvent(event);
}

void GoldTab::showChosen()
{
    m_making.drop();
    m_trouble.clear();
    const QString name = chosen();
    const auto* summary = m_state ? savedAs<Summary>(m_state->catalog(), m_state->silver->dataset, name) : nullptr;
    m_chart->setVisible(summary != nullptr);
    if (std::exchange(m_shown, name) != name || !m_state) {
        m_summary = nullptr;
        m_openRow = -1;
        m_back->hide();
        m_chart->plot(nullptr);
        if (!isWide(name) || !m_state)
            setContent({m_session.projectView()->snapshot, {}, {}, m_state ? tr("Working…") : QString()});
    }
    m_waitsToBeSeen = m_state && !isWide(name) && !isVisible();
    const auto fail = [this](const Error& error) {
        m_trouble = error.text();
        showMade(nullptr, {});
    };
    if (m_state && isWide(name))
        showWide();
    else if (summary && !m_waitsToBeSeen)
        m_making.start(
            [gold = m_state->gold, definition = *summary](Job& job) { return summarise(gold, definition, job); },
            [this, fail](const Result<SummarisedPtr>& made) {
                m_summary = made.value_or(nullptr);
                made ? showSummaryRows() : fail(made.error());
                plot();
            },
            tr("Summarising"));
    else if (m_state && !m_waitsToBeSeen)
        m_making.start(
            [project = m_session.project(), state = m_state, name](Job& job) {
                return Tables(*project, state, job).named(name);
            },
            [this, fail, name](const Result<TypedTable>& made) {
                made ? showMade(
                           made->listing,
                           name == "fact_measurement" || name == "dim_analyte"
                               ? tr("No rows. The facts are the values of the columns whose category is “measurement”.")
                               : tr("No rows."))
                     : fail(made.error());
            },
            tr("Making %1").arg(name));
    showNote();
}

/// Today's has only the rows that the selected tables have a record in.
void GoldTab::showWide()
{
    const Scope part = m_state->state.isEmpty() ? m_session.projectView()->scope : m_state->silver->scope;
    const auto make = [state = m_state, part, withSources = chosen() == "provenance"](Job&) {
        const ListingPtr all = goldListing(state->gold, state->overlaps, withSources, state->rowRules, state->quality);
        return part == state->silver->scope ? all : subsetOf(all, state->gold->rowsFrom(part));
    };
    const QString empty =
        m_state->silver->columns.empty()
            ? tr("There are no canonical columns yet. Drag an attribute onto “New column”, or choose “Create columns”.")
            : tr("None of these records has reached gold yet.");
    setContent({m_state, make, m_selection + chosen(), m_noTables.isEmpty() ? empty : m_noTables});
}

void GoldTab::showMade(const ListingPtr& listing, const QString& emptyText)
{
    setContent({m_state, [rows = listing ? listing : listingOf({}, {})](Job&) { return rows; },
                chosen() + (m_openRow < 0 ? QString() : m_openTitle), emptyText});
    showNote();
}

void GoldTab::showSummaryRows()
{
    // An edit may have moved or removed the row whose values are open.
    if (m_openRow >= std::ssize(m_summary->rows) || (m_openRow >= 0 && m_summary->titleOf(m_openRow) != m_openTitle))
        m_openRow = -1;
    m_back->setVisible(m_openRow >= 0);
    showMade(m_openRow < 0 ? summaryTable(m_summary).listing : valuesBehind(m_summary, m_openRow),
             tr("These columns have no values."));
}

void GoldTab::openBar(int64_t row)
{
    if (!m_summary || m_making.isRunning())
        return;
    m_openRow = row;
    m_openTitle = row < 0 ? QString() : m_summary->titleOf(row);
    showSummaryRows();
    plot();
    view().setFocus();
}

void GoldTab::plot()
{
    const std::optional<CellPosition> cell = view().currentCell();
    if (!m_summary || m_openRow >= 0 || !cell || !currentSubject().aggregate)
        return m_chart->plot(m_summary, m_openRow);
    const ListingPtr rows = view().listingModel().listing();
    m_chart->plot(m_summary, rows->rowNumber(cell->row),
                  static_cast<int>(statisticNames().indexOf(rows->headings()[cell->column])));
}

void GoldTab::showNote()
{
    const ProjectViewPtr projectView = m_session.projectView();
    if (!m_trouble.isEmpty())
        return setNote(m_trouble, m_state ? Tone::Fatal : Tone::Warning);
    QStringList notes;
    if (m_state && !m_state->state.isEmpty())
        notes << m_state->state + '.';
    else if (projectView)
        notes = notesOnGold(*projectView);
    const bool isWarning = !notes.isEmpty() && !m_session.isUpdating();
    if (projectView && !isWide(chosen()) && projectView->scope != projectView->silver().scope)
        notes << tr("This table is of all deliveries, whatever is selected.");
    if (m_summary && m_openRow >= 0)
        notes.prepend(m_openTitle + ". " + m_summary->describeValues(m_openRow));
    // The note keeps its height while gold updates, so that the rows under it do not jump.
    setNote(notes.join(' '), isWarning ? Tone::Warning : Tone::Muted);
}

} // namespace cupel::ui
