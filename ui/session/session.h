#pragma once

#include "core/advise/inbox.h"
#include "core/gold/lineage/lineage.h"
#include "ui/session/advice.h"
#include "ui/session/project_view.h"
#include "ui/session/task.h"

#include <QThreadPool>

namespace cupel::ui {

/// The open project as the panes share it. Panes send it commands and follow its signals; they do not know each other.
class Session : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const Result<Report>&)>;

    /// It shows nothing until refresh().
    explicit Session(ProjectPtr project, QObject* parent = nullptr);
    ~Session() override;

    const ProjectPtr& project() const { return m_project; }

    /// Null until the first is ready.
    const ProjectViewPtr& projectView() const { return m_projectView; }
    /// Null until the first is ready. It may be of the project view before this one.
    const AdvicePtr& advice() const { return m_advice; }
    const QString& dataset() const { return m_dataset; }
    bool isUpdating() const { return m_pendingEdits > 0 || m_refresh.isRunning(); }

    /// Whether closing now would cancel an ingest or an export.
    bool hasLongWork() const;

    void select(const Selection& selection, const QString& dataset);
    void refresh();

    // Edits are saved in the order given. Without `done`, an error is announced.
    void apply(const Command& command, const Done& done = {});
    /// For an edit whose notices are warnings, such as rows of a loaded file that were passed over.
    void applyWithNotices(const Command& command);
    void step(Direction direction);
    void purge(const std::vector<int64_t>& deliveryIds);

    void ingest(const std::vector<IngestRequest>& requests);
    /// The same in this encoding, which is remembered for their vendors.
    void ingestAs(std::vector<IngestRequest> requests, const QString& encoding);
    void reread(int64_t deliveryId, const OptionText& options);

    void rereadChanged();

    void verify();
    void repair();
    /// Runs long work, such as an export, once the edits made so far are saved. Its text or its error is announced.
    void runAfterEdits(const QString& label, const std::function<Result<QString>(Project&, Job&)>& work);

    /// Takes in what has arrived in the vendors' folders. It also happens by itself, every few seconds.
    void checkInbox();

    void announceError(const Error& error);

Q_SIGNALS:
    void projectViewChanged();
    void adviceChanged();
    void updatingChanged();
    void announced(const QStringList& lines, cupel::Severity severity);
    /// What was just announced names deliveries that rereadChanged() would read again.
    void readingsChanged();
    /// What was just announced names files that are not UTF-8.
    void filesMisencoded(const std::vector<cupel::IngestRequest>& requests);
    /// An edit went through.
    void edited(const QString& name);
    void inboxesNeedConsent(const std::vector<cupel::Vendor>& vendors);

    // Panes emit these for each other.
    void columnChanged(const QString& name);
    void inspected(const cupel::SnapshotPtr& snapshot, const cupel::Subject& subject);
    void tableRequested(const QString& name);
    void releaseRequested(const QString& name);
    void findingsRequested(bool showsConflicts);
    void revealRequested(cupel::Layer layer, const cupel::Subject& subject);

private:
    void runEdit(const std::function<Result<Report>(Project&)>& edit, const Done& done);
    void runIngest(const QString& label, const std::function<Result<Report>(Project&, Job&)>& work,
                   const QString& vendor);
    /// Calls `start` once the edits made so far are saved.
    void afterEdits(const std::function<void()>& start);
    void show(const Result<ProjectViewPtr>& projectView);
    void advise();

    ProjectPtr m_project;
    ProjectViewPtr m_projectView;
    AdvicePtr m_advice;
    std::shared_ptr<StatisticsCache> m_statisticsCache = std::make_shared<StatisticsCache>();
    std::shared_ptr<Inbox> m_inbox = std::make_shared<Inbox>();
    TaskPtr m_inboxTask;
    QString m_dataset = mainDataset;
    Selection m_selection;
    int m_pendingEdits = 0;
    LatestTask m_refresh{this};
    LatestTask m_conflicts{this};
    LatestTask m_advising{this};
    std::vector<TaskPtr> m_longTasks;
    QThreadPool m_edits;
    QThreadPool m_ingests;
};

} // namespace cupel::ui
