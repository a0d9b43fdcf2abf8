#pragma once

#include "core/base/job.h"

#include <QObject>

class QThreadPool;

// The only way that the window waits for data: work runs on another thread, and its result comes back as an event.
namespace cupel::ui {

struct Task {
    Job job;
    /// What the status bar calls it; empty to keep it out of there.
    QString label;
    /// Nobody wants the result any more.
    bool isDropped = false;
};

using TaskPtr = std::shared_ptr<Task>;

/// The tasks that have not yet delivered, oldest first. For the GUI thread.
const std::vector<TaskPtr>& runningTasks();

/// `work` returns what to do on the GUI thread, which is skipped if `owner` has gone or the task was dropped.
TaskPtr launchTask(QObject* owner, const QString& label, QThreadPool* pool,
                   std::function<std::function<void()>(Job&)> work);

/// Runs `work(job)` on `pool`, or on any free thread if that is null, and then `done(result)` on the GUI thread.
template <class Work, class Done>
TaskPtr runTask(QObject* owner, const QString& label, QThreadPool* pool, Work work, Done done)
{
    return launchTask(owner, label, pool,
                      [work = std::move(work), done = std::move(done)](Job& job) -> std::function<void()> {
                          return [done, result = work(job)] { done(result); };
                      });
}

/// A place for one task at a time: starting another cancels the last and drops its answer.
class LatestTask {
public:
    explicit LatestTask(QObject* owner) : m_owner(owner) {}
    LatestTask(const LatestTask&) = delete;
    LatestTask& operator=(const LatestTask&) = delete;
    ~LatestTask() { drop(); }

    template <class Work, class Done>
    void start(Work work, Done done, const QString& label = {})
    {
        drop();
        m_task = runTask(m_owner, label, nullptr, std::move(work), std::move(done));
    }

    void drop();
    bool isRunning() const;

private:
    QObject* m_owner;
    TaskPtr m_task;
};

} // namespace cupel::ui
