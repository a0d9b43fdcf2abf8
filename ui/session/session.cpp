#include "ui/session/session.h"
#include "core/release/repair.h"
#include "core/release/verify.h"
#include <QTimer>

namespace cupel::ui {

namespace {

constexpr int inboxSeconds = 3;

} // namespace

Session::Session(ProjectPtr project, QObject* parent) : QObject(parent), m_project(std::move(project))
{
    m_edits.setMaxThreadCount(1);
    m_ingests.setMaxThreadCount(1);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &Session::checkInbox);
    timer->start(inboxSeconds * 1000);
}

Session::~Session()
{
    // Edits still finish: the pools wait for them.
    for (const TaskPtr& task : m_longTasks)
        task->job.cancel();
    if (m_inboxTask)
        m_inboxTask->job.cancel();
}

bool Session::hasLongWork() const
{
    return std::ranges::find_first_of(m_longTasks, runningTasks()) != m_longTasks.end();
}

void Session::select(const Selection& selection, const QString& dataset)
{
    if (selection == m_selection && dataset == m_dataset)
        return;
    m_selection = selection;
    m_dataset = dataset;
    refresh();
}

void Session::refresh()
{
    m_conflicts.drop();
    m_refresh.start([project = m_project, dataset = m_dataset, selection = m_selection, previous = m_projectView](
                        Job& job) { return buildProjectView(*project, dataset, selection, previous, job); },
                    [this](const Result<ProjectViewPtr>& projectView) { show(projectView); }, tr("Checking values"));
    Q_EMIT updatingChanged();
}

void Session::show(const Result<ProjectViewPtr>& projectView)
{
    Q_EMIT updatingChanged();
    if (!projectView && projectView.error().cancelled)
        return Q_EMIT announced(
            {tr("The previews are out of date, because their update was cancelled. Press F5 to update them.")},
            Severity::Warning);
    if (!projectView)
        return announceError(projectView.error());
    const bool isNew = !m_projectView || m_projectView->snapshot->silver != (*projectView)->snapshot->silver;
    m_projectView = *projectView;
    if (isNew)
        advise();
    m_selection = m_projectView->selection;
    m_dataset = m_projectView->silver().dataset;
    if (!m_projectView->snapshot->overlaps)
        m_conflicts.start([shown = m_projectView](Job& job) { return withConflicts(*shown, job); },
                          [this](const Result<ProjectViewPtr>& complete) { show(complete); },
                          tr("Looking for conflicts"));
    Q_EMIT projectViewChanged();
}

void Session::advise()
{
    m_advising.start([snapshot = m_projectView->snapshot, statisticsCache = m_statisticsCache](
                         Job& job) { return buildAdvice(snapshot, *statisticsCache, job); },
                     [this](const Result<AdvicePtr>& advice) {
                         if (!advice)
                             return announceError(advice.error());
                         m_advice = *advice;
                         Q_EMIT adviceChanged();
                     });
}

void Session::checkInbox()
{
    const CatalogPtr catalog = m_project->catalog();
    if (m_inboxTask || !m_project->isWritable() ||
        std::ranges::all_of(catalog->all<Vendor>(), [](const Vendor& vendor) { return vendor.inboxFolder.isEmpty(); }))
        return;
    m_inboxTask = runTask(
        this, tr("Taking in new files"), &m_ingests,
        [project = m_project, inbox = m_inbox, statisticsCache = m_statisticsCache](Job& job) {
            return inbox->look(*project, inboxSeconds - 1, *statisticsCache, job);
        },
        [this](const Result<Inbox::Round>& round) {
            m_inboxTask = nullptr;
            if (!round || round->tookAny) {
                refresh();
                Q_EMIT edited(m_project->history().undoName);
            }
            if (!round)
                announceError(round.error());
            else if (!round->lines.isEmpty())
                Q_EMIT announced(round->lines, round->hasErrors ? Severity::Fatal
                                               : round->hasNews ? Severity::Warning
                                                                : Severity::Valid);
            if (round && !round->unallowed.empty())
                Q_EMIT inboxesNeedConsent(round->unallowed);
        });
}

void Session::apply(const Command& command, const Done& done)
{
    runEdit([command](Project& project) { return project.apply(command); }, done);
}

void Session::applyWithNotices(const Command& command)
{
    apply(command, [this](const Result<Report>& report) {
        report ? Q_EMIT announced(report->notices, Severity::Warning) : announceError(report.error());
    });
}

void Session::step(Direction direction)
{
    runEdit(
        [direction](Project& project) {
            return project.step(direction).map([direction](Report report) {
                report.name = (direction == Direction::Undo ? tr("Undone: %1") : tr("Redone: %1")).arg(report.name);
                return report;
            });
        },
        {});
}

void Session::purge(const std::vector<int64_t>& deliveryIds)
{
    runEdit([deliveryIds](Project& project) { return project.purge(deliveryIds); }, {});
}

void Session::runEdit(const std::function<Result<Report>(Project&)>& edit, const Done& done)
{
    ++m_pendingEdits;
    runTask(
        this, {}, &m_edits, [project = m_project, edit](Job&) { return edit(*project); },
        [this, done](const Result<Report>& report) {
            --m_pendingEdits;
            if (report && !report->name.isEmpty()) {
                refresh();
                Q_EMIT edited(report->name);
            }
            Q_EMIT updatingChanged();
            if (done)
                done(report);
            else if (!report)
                announceError(report.error());
        });
    Q_EMIT updatingChanged();
}

void Session::ingest(const std::vector<IngestRequest>& requests)
{
    const bool isOneVendor =
        std::ranges::count(requests, requests.front().vendor, &IngestRequest::vendor) == std::ssize(requests);
    runIngest(
        tr("Adding files"), [requests](Project& project, Job& job) { return project.ingestAll(requests, job); },
        isOneVendor ? requests.front().vendor : QString());
}

void Session::ingestAs(std::vector<IngestRequest> requests, const QString& encoding)
{
    for (IngestRequest& request : requests) {
        request.options["encoding"] = QStringList{encoding};
        request.remembersEncoding = true;
    }
    ingest(requests);
}

void Session::reread(int64_t deliveryId, const OptionText& options)
{
    runIngest(tr("Reading again"),
              [deliveryId, options](Project& project, Job& job) { return project.reread(deliveryId, options, job); },
              {});
}

void Session::rereadChanged()
{
    runIngest(tr("Reading again"), [](Project& project, Job& job) { return project.rereadChanged(job); }, {});
}

void Session::verify()
{
    const auto done = [this](const Result<Verification>& found) {
        if (!found)
            return announceError(found.error());
        if (!found->damage.isEmpty())
            return announceError(
                {found->damage.mid(0, 5).join(' '), tr("Try “Repair the project”, or restore it from a copy.")});
        Q_EMIT announced(QStringList{found->summary + ' ' + tr("Nothing is damaged.")} + found->notices(),
                         found->changedReadings.empty() ? Severity::Valid : Severity::Warning);
        if (found->offersRereading() && m_project->isWritable())
            Q_EMIT readingsChanged();
    };
    afterEdits([this, done] {
        m_longTasks.push_back(runTask(
            this, tr("Verifying"), nullptr, [path = m_project->path()](Job& job) { return verifyProject(path, job); },
            done));
    });
}

void Session::repair()
{
    runIngest(tr("Repairing"), repairProject, {});
}

void Session::runIngest(const QString& label, const std::function<Result<Report>(Project&, Job&)>& work,
                        const QString& vendor)
{
    const auto done = [this, vendor](const Result<Report>& report) {
        if (!report)
            return announceError(report.error());
        if (!report->name.isEmpty()) {
            if (const Vendor* added = m_project->catalog()->vendorNamed(vendor))
                m_selection = {.vendor = added->name};
            if (const CatalogPtr catalog = m_project->catalog();
                !vendor.isEmpty() && !catalog->all<DeliveryTable>().empty()) {
                QStringList datasets;
                for (const DeliveryTable& table : catalog->all<DeliveryTable>())
                    if (table.deliveryId == catalog->all<DeliveryTable>().back().deliveryId && !table.dataset.isEmpty())
                        datasets << table.dataset;
                m_dataset = datasets.isEmpty() || datasets.contains(m_dataset) ? m_dataset : datasets.front();
            }
            refresh();
            Q_EMIT edited(report->name);
        }
        QStringList lines;
        for (const Error& error : report->errors)
            lines << error.text();
        Q_EMIT announced(lines + report->notices, lines.isEmpty() ? Severity::Valid : Severity::Fatal);
        if (!report->misencoded.empty())
            Q_EMIT filesMisencoded(report->misencoded);
    };
    m_longTasks.push_back(runTask(
        this, label, &m_ingests, [project = m_project, work](Job& job) { return work(*project, job); }, done));
}

void Session::runAfterEdits(const QString& label, const std::function<Result<QString>(Project&, Job&)>& work)
{
    const auto done = [this](const Result<QString>& text) {
        text ? Q_EMIT announced({*text}, Severity::Valid) : announceError(text.error());
    };
    afterEdits([this, label, work, done] {
        m_longTasks.push_back(runTask(
            this, label, nullptr, [project = m_project, work](Job& job) { return work(*project, job); }, done));
    });
}

void Session::afterEdits(const std::function<void()>& start)
{
    runTask(
        this, {}, &m_edits, [](Job&) { return true; }, [start](bool) { start(); });
}

void Session::announceError(const Error& error)
{
    if (error.cancelled)
        Q_EMIT announced({tr("Cancelled. Nothing was changed.")}, Severity::Valid);
    else
        Q_EMIT announced({error.text()}, Severity::Fatal);
}

} // namespace cupel::ui
