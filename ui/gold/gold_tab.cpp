#include "ui/gold/gold_tab.h"

#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/engine/partial_snapshots.h"
#include "core/gold/listings/listings.h"
#include "core/release/release.h"
#include "core/view/sort_filter.h"
#include "ui/gold/bar_chart.h"

#include "ui/look/widgets.h"

#include "core/query/outputs.h"
#include "ui/gold/chart_panel.h"
#include <QAbstractItemView>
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

QString titleOfTable(const QString& name)
{
    static const QHash<QString, const char*> titles{{"gold", "Gold"},
                                                    {"provenance", "Gold, with sources"},
                                                    {"results", "Results, one in each row"},
                                                    {"fact_measurement", "Facts (fact_measurement)"},
                                                    {"dim_sample", "Keys (dim_sample)"},
                                                    {"dim_analyte", "Measurements (dim_analyte)"},
                                                    {"dim_vendor", "Vendors (dim_vendor)"},
                                                    {"dim_date", "Calendar (dim_date)"}};
    return titles.contains(name) ? tr(titles[name]) : name;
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

GoldTab::GoldTab(Session& session, QWidget* parent)
    : GridPane(session, "gold", parent), m_tables(new QComboBox), m_asOf(new QLineEdit),
      m_back(toolButton("backToSummary", "undo", tr("Back to the summary"), false)), m_chart(new BarChart),
      m_panel(new ChartPanel(session)), m_showChart(toolButton("showChart", "chart", tr("Chart"))),
      m_dateFacts(toolButton("dateFacts", "history", {}))
{
    view().setAccessibleName(tr("Gold"));
    addControls();
    body().addWidget(m_chart, 2);
    m_chart->hide();
    body().addWidget(m_panel, 4);
    m_panel->hide();
    connect(this, &GridPane::rowsChanged, this, &GoldTab::followRows);
    connect(m_panel, &ChartPanel::valueClicked, this, [this](const Subject& subject) { reveal(subject); });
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
    for (QWidget* control : std::initializer_list<QWidget*>{m_tables, m_back, m_asOf})
        controls().addWidget(control);
    addTableControls();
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

void GoldTab::followRows()
{
    const bool isOfGold =
        snapshot() && view().listingModel().listing() && isWide(chosen()) && view().listingModel().columnCount() > 0;
    const bool opens = m_panel->isHidden();
    m_panel->setVisible(m_showChart->isChecked() && isWide(chosen()));
    QStringList filters{describeConditions(filter().conditions),
                        filter().text.isEmpty() ? QString() : tr("a cell has %1").arg(inQuotes(filter().text))};
    filters.removeAll(QString());
    if (isOfGold && !m_panel->isHidden())
        m_panel->setRows(snapshot(), view().listingModel().listing(), filters.join("; "),
                         opens ? currentSubject().column : -1);
    plot();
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
    std::ranges::stable_partition(
        names, [](const QString& name) { return name != "fact_measurement" && !name.startsWith("dim_"); });
    const QString current = names.contains(m_wanted) ? std::exchange(m_wanted, {}) : chosen();
    const QSignalBlocker blocker(m_tables);
    m_tables->clear();
    for (const QString& name : names)
        m_tables->addItem(titleOfTable(name), name);
    m_tables->view()->setMinimumWidth(m_tables->view()->sizeHintForColumn(0) + 30);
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
    m_chart->setVisible(summary && summary->across.isEmpty());
    m_showChart->setVisible(isWide(name));
    m_panel->setVisible(isWide(name) && m_panel->isVisibleTo(this));
    m_gaps.clear();
    offerFactDate();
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
                Tables tables(*project, state, job);
                const Result<ListingPtr> rows =
                    name == "results" ? tables.named(name).map(&TypedTable::listing) : tableToShow(tables, name);
                return rows.map([&](const ListingPtr& listing) {
                    return std::pair(listing, describeGapsOf(tables, name).value_or(QString()));
                });
            },
            [this, fail, name](const Result<std::pair<ListingPtr, QString>>& made) {
                m_gaps = made ? made->second : QString();
                made ? showMade(
                           made->first,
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
    if (m_openRow >= std::ssize(m_summary->rows) ||
        (m_openRow >= 0 && m_summary->titleOf(m_summary->rows[m_openRow]) != m_openTitle))
        m_openRow = -1;
    m_back->setVisible(m_openRow >= 0);
    showMade(m_openRow < 0 ? summaryTable(m_summary).listing : valuesBehind(m_summary, m_summary->rows[m_openRow]),
             tr("These columns have no values."));
}

void GoldTab::openBar(int64_t row)
{
    if (!m_summary || m_making.isRunning())
        return;
    m_openRow = row;
    m_openTitle = row < 0 ? QString() : m_summary->titleOf(m_summary->rows[row]);
    showSummaryRows();
    plot();
    view().setFocus();
}

void GoldTab::plot()
{
    const std::optional<CellPosition> cell = view().currentCell();
    const ListingPtr rows = view().listingModel().listing();
    if (!m_summary || m_openRow >= 0 || !rows || rows->rowCount() == 0 || !rows->subjectAt({}).aggregate)
        return m_chart->plot(m_openRow >= 0 ? m_summary : nullptr, m_openRow);
    m_chart->plot(m_summary, cell ? rows->rowNumber(cell->row) : -1, cell ? m_summary->statisticAt(cell->column) : -1,
                  rows);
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
    if (!m_gaps.isEmpty())
        notes.prepend(m_gaps);
    const bool isWarning = !notes.isEmpty() && !m_session.isUpdating();
    if (projectView && !isWide(chosen()) && projectView->scope != projectView->silver().scope)
        notes << tr("This table is of all deliveries, whatever is selected.");
    if (m_summary && m_openRow >= 0)
        notes.prepend(m_openTitle + ". " + m_summary->rows[m_openRow].describeValues());
    // The note keeps its height while gold updates, so that the rows under it do not jump.
    setNote(notes.join(' '), isWarning ? Tone::Warning : Tone::Muted);
}

} // namespace cupel::ui
