#include "ui/export/release_dialog.h"

#include "core/advise/drift.h"
#include "core/advise/steps/next_steps.h"
#include "core/release/diff.h"
#include "core/view/cautions.h"
#include "ui/export/export_dialog.h"
#include "ui/grid/grid_pane.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace cupel::ui {

namespace {

struct Readiness {
    QStringList blockers;
    QStringList cautions;
    bool hasFindings = false;
    bool hasConflicts = false;
};

Result<Readiness> readinessOf(Project& project, const SnapshotPtr& today, Job& job)
{
    Tables tables(project, today, job);
    CUPEL_ASSIGN(const SnapshotPtr merged, tables.merged());
    const Review review = reviewOf(*merged, merged->silver->scope);
    Readiness readiness{.cautions = cautionsOf(*merged),
                        .hasFindings = review.counts.fatalFindings + review.counts.warnings > 0,
                        .hasConflicts = review.conflicts > 0};
    CUPEL_ASSIGN(readiness.blockers, blockersOf(tables));
    CUPEL_ASSIGN(const QStringList steps, stepsThatChangeGold(today->silver, job));
    readiness.cautions += steps;
    StatisticsCache statistics;
    CUPEL_ASSIGN(const std::vector<Drift> drift, findDrift(*today->silver, statistics, job));
    if (const QString open = describeOpenDrift(*today->silver, drift); !open.isEmpty())
        readiness.cautions << open;
    return readiness;
}

} // namespace

ReleaseDialog::ReleaseDialog(Session& session, QWidget* parent)
    : BrowsingDialog(parent), m_session(session), m_blockers(paragraph()), m_cautions(paragraph({}, Tone::Warning)),
      m_findings(new QPushButton(tr("Show the &findings"))), m_conflicts(new QPushButton(tr("Show the &conflicts"))),
      m_before(new QComboBox), m_after(new QComboBox), m_open(new QPushButton(tr("O&pen"))),
      m_export(new QPushButton(tr("E&xport…"))), m_comparison(new QWidget), m_changes(new GridPane(session, "changes")),
      m_name(new QLineEdit), m_reviewer(new QLineEdit(currentAuthor())), m_note(new QLineEdit), m_outcome(paragraph())
{
    setObjectName("releaseDialog");
    setWindowTitle(tr("Review and release"));
    arrange();
    for (QComboBox* list : {m_before, m_after})
        connect(list, &QComboBox::activated, this, &ReleaseDialog::compare);
    connect(m_export, &QPushButton::clicked, this,
            [this] { present(new ExportDialog(m_session, this, m_releases[m_before->currentIndex()].name)); });
    connect(m_open, &QPushButton::clicked, this, [this] {
        Q_EMIT m_session.releaseRequested(m_releases[m_before->currentIndex()].name);
        reject();
    });
    for (QPushButton* button : {m_findings, m_conflicts})
        connect(button, &QPushButton::clicked, this, [this, button] {
            Q_EMIT m_session.findingsRequested(button == m_conflicts);
            reject();
        });
    connect(m_name, &QLineEdit::textChanged, this, &ReleaseDialog::allowRelease);
    connect(&session, &Session::projectViewChanged, this, [this] {
        findBlockers();
        compare();
    });
    findBlockers();
    m_task.start([project = session.project()](Job&) { return releasesOf(*project); },
                 [this](const Result<std::vector<Release>>& releases) {
                     releases ? listReleases(*releases) : m_outcome->setText(releases.error().text());
                 });
    m_name->setFocus();
}

void ReleaseDialog::arrange()
{
    m_blockers->setObjectName("blockers");
    m_cautions->setObjectName("cautions");
    auto* texts = new QVBoxLayout;
    texts->setContentsMargins({});
    texts->addWidget(m_blockers);
    texts->addWidget(m_cautions);
    auto* ways = new QHBoxLayout;
    m_findings->setObjectName("reviewFindings");
    m_conflicts->setObjectName("reviewConflicts");
    for (QPushButton* button : {m_findings, m_conflicts}) {
        button->setAutoDefault(false);
        button->hide();
        ways->addWidget(button);
    }
    ways->addStretch();
    texts->addStretch();
    auto* review = new QScrollArea;
    review->setWidget(new QWidget);
    review->widget()->setLayout(texts);
    review->setWidgetResizable(true);
    review->setFrameShape(QFrame::NoFrame);
    review->setAccessibleName(tr("Review"));
    m_name->setObjectName("releaseName");
    m_outcome->setObjectName("outcome");
    setTone(m_outcome, Tone::Fatal);
    m_open->setObjectName("openRelease");
    m_export->setObjectName("exportRelease");
    m_open->setAutoDefault(false);
    m_export->setAutoDefault(false);
    m_before->setObjectName("earlierRelease");
    m_before->setAccessibleName(tr("Earlier release"));
    m_after->setAccessibleName(tr("Compared with"));
    auto* states = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{plainLabel(tr("Changes from")), m_before, m_open, m_export,
                                                         plainLabel(tr("to")), m_after})
        states->addWidget(part, qobject_cast<QComboBox*>(part) ? 1 : 0);
    auto* comparison = new QVBoxLayout(m_comparison);
    comparison->setContentsMargins({});
    comparison->addLayout(states);
    comparison->addWidget(m_changes, 1);
    m_comparison->hide();
    auto* form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("Re&viewer"), m_reviewer);
    form->addRow(tr("N&ote"), m_note);
    QDialogButtonBox* buttons = dialogButtons(this, tr("Release"));
    m_release = buttons->button(QDialogButtonBox::Ok);
    auto* column = new QVBoxLayout(this);
    column->addWidget(review, 1);
    column->addLayout(ways);
    column->addWidget(m_comparison, 2);
    column->addLayout(form);
    column->addWidget(m_outcome);
    column->addWidget(buttons);
    resize(680, 380);
}

void ReleaseDialog::findBlockers()
{
    const SnapshotPtr today = m_session.projectView()->snapshot;
    m_cleared = nullptr;
    m_blockers->setText(tr("Checking…"));
    setTone(m_blockers, Tone::Muted);
    allowRelease();
    m_checking.start(
        [project = m_session.project(), today](Job& job) { return readinessOf(*project, today, job); },
        [this, today](const Result<Readiness>& found) {
            const auto [blockers, cautions, hasFindings, hasConflicts] =
                found ? *found : Readiness{{found.error().text()}};
            m_cleared = blockers.isEmpty() ? today : nullptr;
            m_findings->setVisible(hasFindings);
            m_conflicts->setVisible(hasConflicts);
            const QString ready = tr("Nothing blocks a release. Gold has %1. A release cannot be changed or undone.")
                                      .arg(counted(today->gold->rowCount(), tr("%1 row"), tr("%1 rows")));
            m_blockers->setText(m_cleared ? ready : blockers.join('\n'));
            m_cautions->setText(
                cautions.isEmpty() ? QString() : (QStringList{tr("These do not block it:")} + cautions).join("\n• "));
            setTone(m_blockers, !m_cleared ? Tone::Fatal : cautions.isEmpty() ? Tone::Good : Tone::Warning);
            allowRelease();
        });
}

void ReleaseDialog::allowRelease()
{
    m_release->setEnabled(m_cleared && !m_name->text().trimmed().isEmpty());
}

void ReleaseDialog::listReleases(const std::vector<Release>& releases)
{
    std::copy_if(releases.rbegin(), releases.rend(), std::back_inserter(m_releases),
                 [&](const Release& one) { return one.dataset == m_session.dataset(); });
    m_after->addItem(tr("today's gold"));
    for (const Release& release : m_releases)
        for (QComboBox* list : {m_before, m_after})
            list->addItem(titleOf(release));
    if (m_releases.empty())
        return;
    m_comparison->show();
    QRect frame(0, 0, 900, 600);
    frame.moveCenter(geometry().center());
    setGeometry(frame);
    compare();
}

void ReleaseDialog::compare()
{
    if (m_releases.empty())
        return;
    const SnapshotPtr today = m_session.projectView()->snapshot;
    m_changes->setContent({today, {}, {}, tr("Comparing…")});
    const Release& earlier = m_releases[m_before->currentIndex()];
    m_changes->setNote(earlier.note, Tone::Muted);
    const Release later = m_after->currentIndex() > 0 ? m_releases[m_after->currentIndex() - 1] : Release();
    m_comparing.start(
        [project = m_session.project(), today, earlier, later](Job& job) -> Result<ListingPtr> {
            CUPEL_ASSIGN(const SnapshotPtr before, snapshotOf(*project, earlier, job));
            CUPEL_ASSIGN(const SnapshotPtr after, later.name.isEmpty() ? today : snapshotOf(*project, later, job));
            return diffListing(before->gold, after->gold, job);
        },
        [this, today](const Result<ListingPtr>& changes) {
            m_changes->setContent({today, [rows = changes.value_or(listingOf({}, {}))](Job&) { return rows; },
                                   "changes", changes ? tr("No value has changed.") : changes.error().text()});
        });
}

void ReleaseDialog::accept()
{
    if (!m_release->isEnabled() || m_task.isRunning())
        return;
    m_task.start([project = m_session.project(), reviewed = m_cleared,
                  wanted = Release{.name = m_name->text(), .reviewer = m_reviewer->text(), .note = m_note->text()}](
                     Job& job) { return makeRelease(*project, reviewed, wanted, job); },
                 [this](const Result<Release>& made) {
                     if (!made)
                         return m_outcome->setText(made.error().text());
                     Q_EMIT m_session.announced({tr("Made the release %1.").arg(inQuotes(made->name))},
                                                Severity::Valid);
                     QDialog::accept();
                 },
                 tr("Releasing"));
}

} // namespace cupel::ui
