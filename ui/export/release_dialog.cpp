#include "ui/export/release_dialog.h"

#include "core/release/diff.h"
#include "core/write/files.h"
#include "ui/grid/grid_pane.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace cupel::ui {

ReleaseDialog::ReleaseDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_blockers(paragraph()), m_before(new QComboBox), m_after(new QComboBox),
      m_export(new QPushButton(tr("E&xport it…"))), m_changes(new GridPane(session, "changes")), m_name(new QLineEdit),
      m_reviewer(new QLineEdit(currentAuthor())), m_note(new QLineEdit), m_outcome(paragraph())
{
    setObjectName("releaseDialog");
    setWindowTitle(tr("Review and release"));
    arrange();
    for (QComboBox* list : {m_before, m_after})
        connect(list, &QComboBox::activated, this, &ReleaseDialog::compare);
    connect(m_export, &QPushButton::clicked, this, &ReleaseDialog::exportEarlier);
    connect(m_name, &QLineEdit::textChanged, this, &ReleaseDialog::showBlockers);
    connect(&session, &Session::outlookChanged, this, [this] {
        showBlockers();
        compare();
    });
    showBlockers();
    m_task.start([project = session.project()](Job&) { return releasesOf(*project); },
                 [this](const Result<std::vector<Release>>& releases) {
                     releases ? listReleases(*releases) : m_outcome->setText(releases.error().text());
                 });
    m_name->setFocus();
}

void ReleaseDialog::arrange()
{
    m_blockers->setObjectName("blockers");
    m_name->setObjectName("releaseName");
    m_outcome->setObjectName("outcome");
    setTone(m_outcome, Tone::Fatal);
    m_export->setAutoDefault(false);
    m_before->setAccessibleName(tr("Earlier release"));
    m_after->setAccessibleName(tr("Compared with"));
    auto* states = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{plainLabel(tr("Changes from")), m_before, m_export,
                                                         plainLabel(tr("to")), m_after})
        states->addWidget(part, qobject_cast<QComboBox*>(part) ? 1 : 0);
    auto* form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("Re&viewer"), m_reviewer);
    form->addRow(tr("N&ote"), m_note);
    QDialogButtonBox* buttons = dialogButtons(this, tr("Release"));
    m_release = buttons->button(QDialogButtonBox::Ok);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_blockers);
    column->addLayout(states);
    column->addWidget(m_changes, 1);
    column->addLayout(form);
    column->addWidget(m_outcome);
    column->addWidget(buttons);
    resize(900, 600);
}

void ReleaseDialog::showBlockers()
{
    const Snapshot& snapshot = *m_session.outlook()->snapshot;
    const QStringList blockers = snapshot.overlaps ? blockersOf(snapshot) : QStringList{tr("Looking for conflicts…")};
    m_blockers->setText(blockers.isEmpty()
                            ? tr("Nothing blocks a release. Gold has %1. A release cannot be changed or undone.")
                                  .arg(counted(snapshot.gold->rowCount(), tr("%1 row"), tr("%1 rows")))
                            : blockers.join('\n'));
    setTone(m_blockers, blockers.isEmpty() ? Tone::Good : Tone::Fatal);
    m_release->setEnabled(blockers.isEmpty() && !m_name->text().trimmed().isEmpty());
}

void ReleaseDialog::listReleases(const std::vector<Release>& releases)
{
    std::copy_if(releases.rbegin(), releases.rend(), std::back_inserter(m_releases),
                 [&](const Release& one) { return one.dataset == m_session.dataset(); });
    m_after->addItem(tr("today's gold"));
    for (const Release& release : m_releases)
        for (QComboBox* list : {m_before, m_after})
            list->addItem(tr("%1 (%2, %3)").arg(release.name, release.reviewer, release.releasedAt.left(10)));
    for (QWidget* part : std::initializer_list<QWidget*>{m_before, m_after, m_export})
        part->setEnabled(!m_releases.empty());
    compare();
}

void ReleaseDialog::compare()
{
    const SnapshotPtr today = m_session.outlook()->snapshot;
    m_changes->setContent(
        {today, {}, {}, m_releases.empty() ? tr("This will be the first release.") : tr("Comparing…")});
    if (m_releases.empty())
        return;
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

void ReleaseDialog::exportEarlier()
{
    const Release release = m_releases[m_before->currentIndex()];
    askWhereToSave(
        this, tr("Export the release"), release.name + ".csv", tr("CSV (*.csv)"), [this, release](const QString& path) {
            m_session.runAfterEdits(tr("Exporting"), [release, path](Project& project, Job&) -> Result<QString> {
                CUPEL_ASSIGN(const FrozenFile file, loadFrozenFile(project, release.name, "gold"));
                CUPEL_TRY(writeFile(path, project.path(), [&](QIODevice& out) { return writeFrozenFile(file, out); }));
                return tr("%1, is saved as %2.").arg(describeRelease(release), path);
            });
        });
}

/// A release cannot be undone, so Enter in a filter must not make one.
void ReleaseDialog::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
}

void ReleaseDialog::accept()
{
    if (!m_release->isEnabled() || m_task.isRunning())
        return;
    m_task.start([project = m_session.project(), reviewed = m_session.outlook()->snapshot,
                  wanted = Release{.name = m_name->text(), .reviewer = m_reviewer->text(), .note = m_note->text()}](
                     Job& job) { return makeRelease(*project, reviewed, wanted, job); },
                 [this](const Result<Release>& made) {
                     if (!made)
                         return m_outcome->setText(made.error().text());
                     Q_EMIT m_session.announced({describeRelease(*made) + '.'}, Severity::Valid);
                     QDialog::accept();
                 },
                 tr("Releasing"));
}

} // namespace cupel::ui
