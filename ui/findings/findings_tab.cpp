#include "ui/findings/findings_tab.h"

#include "core/query/tables.h"
#include "ui/findings/cell_actions.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QHBoxLayout>

namespace cupel::ui {
namespace {

struct Mode {
    const char* table;
    const char* title;
    const char* emptyText;
};
enum { ByCause, Each, Conflicts, Drifted, Overwritten, AcrossColumns, Tests };
constexpr auto modes = std::to_array<Mode>({
    {"causes", "By cause", "No findings."},
    {"findings", "Each finding", "No findings."},
    {"conflicts", "Conflicts", "No two sources disagree."},
    {"drift", "Drift", "Each file is like its vendor's earlier ones."},
    {"overwritten", "Overwritten", "No later file has changed a value."},
    {"broken_rules", "Across columns", "No row breaks a rule across columns."},
    {"test_results", "Tests of queries", "There is no saved query."},
    {"unmatched", "Unmatched values", "No value map lacks a value."},
    {"left_out", "Left out", "No record is filtered, deleted, withdrawn or replaced."},
    {"waived", "Waived", "No finding is waived."},
    {"decisions", "Decisions", "Nothing is corrected, waived, deleted or picked."},
});

} // namespace

FindingsTab::FindingsTab(Session& session, QWidget* parent)
    : GridPane(session, "findings", parent), m_mode(new QComboBox)
{
    view().setAccessibleName(tr("Findings"));
    m_mode->setObjectName("findingsMode");
    m_mode->setAccessibleName(tr("What to show"));
    m_mode->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const Mode& mode : modes)
        m_mode->addItem(tr(mode.title));
    controls().addWidget(m_mode);

    addActionButtons();

    connect(m_mode, &QComboBox::currentIndexChanged, this, [this] {
        setFilter({});
        showMode();
    });
    connect(&session, &Session::adviceChanged, this, [this] {
        const bool hadDrift = m_openDrift > 0;
        countDrift();
        if (m_mode->currentIndex() == Drifted || hadDrift != (m_openDrift > 0))
            showMode();
    });

    connect(&view(), &QTableView::activated, this, &FindingsTab::open);
}

void FindingsTab::follow(const QString& identity, const QString& emptyText)
{
    m_selection = identity;
    m_noTables = emptyText;
    showMode();
}

void FindingsTab::choose(bool showsConflicts)
{
    m_mode->setCurrentIndex(showsConflicts ? Conflicts : Each);
}

bool FindingsTab::isGrouped() const
{
    return m_mode->currentIndex() == ByCause;
}

void FindingsTab::showMode()
{
    const ProjectViewPtr projectView = m_session.projectView();
    if (!projectView)
        return;
    const SnapshotPtr snapshot = projectView->snapshot;
    const Review& review = projectView->review;
    int64_t revised = 0;
    for (size_t column = 0; snapshot->overlaps && column < snapshot->overlaps->revised.size(); ++column)
        revised += snapshot->overlaps->revised[column].count();
    for (const auto& [mode, count] : {std::pair(Each, review.counts.fatalFindings + review.counts.warnings),
                                      {Conflicts, review.conflicts},
                                      {Overwritten, revised},
                                      {AcrossColumns, review.brokenRules + review.ruleWarnings}})
        m_mode->setItemText(mode, tr("%1 (%2)").arg(tr(modes[mode].title), grouped(count)));

    const int index = m_mode->currentIndex();
    GridContent content{
        snapshot, {}, m_selection + modes[index].table, m_noTables.isEmpty() ? tr(modes[index].emptyText) : m_noTables};
    if (index <= Each && review.conflicts > 0)
        content.emptyText = tr("No findings, but there are conflicts: choose them in the list above.");
    else if (index <= Each && review.brokenRules + review.ruleWarnings > 0)
        content.emptyText =
            tr("No findings in records, but there are some across columns: choose them in the list above.");
    else if (index <= Each && m_openDrift > 0)
        content.emptyText = tr("No findings, but files differ from earlier ones: choose Drift in the list above.");
    else if (index == Conflicts && snapshot->silver->keyColumns.empty())
        content.emptyText = tr("There is no key, so records are not compared.");
    if (const AdvicePtr advice = m_session.advice(); index == Drifted) {
        if (!advice || advice->snapshot->silver != snapshot->silver)
            return;
        content.make = [advice, projectView](Job&) {
            return driftListing(projectView->silver(), advice->drift, projectView->scope);
        };
    } else if (index == Tests)
        content.make = [project = m_session.project(), snapshot](Job& job) {
            return Tables(*project, snapshot, job).named(modes[Tests].table).map([](const TypedTable& table) {
                return table.listing;
            });
        };
    else if ((index == Conflicts || index == Overwritten || index == AcrossColumns) && !snapshot->overlaps)
        content.emptyText = tr("Comparing values…");
    else
        content.make = [project = m_session.project(), projectView, index](Job& job) {
            return Tables(*project, projectView->snapshot, job, projectView->scope)
                .named(modes[index].table)
                .map([index](const TypedTable& table) {
                    return index > Each ? table.listing
                                        : withColumnsFirst(table.listing, {"severity", "count", "first_message",
                                                                           "message", "file_name", "cell"});
                });
        };
    setContent(content);
}

void FindingsTab::countDrift()
{
    m_openDrift = 0;
    for (const int table : m_session.projectView()->scope)
        m_openDrift += m_session.advice()->openDriftOf(m_session.projectView()->bronze().tables[table].entry->id);
    m_mode->setItemText(Drifted, tr("%1 (%2)").arg(tr(modes[Drifted].title), grouped(m_openDrift)));
}

/// A cause opens into its findings, and anything else does what its first button does.
void FindingsTab::open()
{
    const Subject subject = currentSubject();
    if (isGrouped() && subject.findingGroup >= 0) {
        const QString cause = causeOf(snapshot()->silver->tables[subject.table].findings[subject.findingGroup].problem);
        m_mode->setCurrentIndex(Each);
        setFilter({cause, -1, true});
    } else if (const std::vector<CellAction> actions = currentActions();
               !actions.empty() && actions.front().name != "revokeAction") {
        actions.front().run();
    }
}

} // namespace cupel::ui
