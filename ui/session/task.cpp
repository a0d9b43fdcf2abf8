#include "ui/session/task.h"

#include "core/base/allocator.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace cupel::ui {
namespace {

/// Enough that a page of rows never queues behind a sort, a remap and an export.
constexpr int leastThreads = 8;

std::vector<TaskPtr>& tasks()
{
    static std::vector<TaskPtr> running;
    return running;
}

/// Where cores are few, painting comes before the calling thread's work. Windows sees to that itself.
void yieldToWindow()
{
#ifdef Q_OS_LINUX
    constexpr int lowering = 5;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + lowering);
#endif
}

/// From time to time while there are tasks, and once after the last. Otherwise memory would double.
void keepReleasingMemory()
{
    static bool isDue = false;
    if (std::exchange(isDue, true))
        return;
    QTimer::singleShot(std::chrono::milliseconds(400), QCoreApplication::instance(), [] {
        isDue = false;
        QThreadPool::globalInstance()->start(releaseFreeMemory);
        if (!tasks().empty())
            keepReleasingMemory();
    });
}

} // namespace

const std::vector<TaskPtr>& runningTasks()
{
    return tasks();
}

TaskPtr launchTask(QObject* owner, const QString& label, QThreadPool* pool,
                   std::function<std::function<void()>(Job&)> work)
{
    TaskPtr task = tasks().emplace_back(std::make_shared<Task>());
    task->label = label;
    keepReleasingMemory();
    if (!pool) {
        pool = QThreadPool::globalInstance();
        pool->setMaxThreadCount(std::max(leastThreads, pool->maxThreadCount()));
    }
    pool->start([task, guard = QPointer(owner), work = std::move(work)]() mutable {
        yieldToWindow();
        std::function<void()> deliver = work(task->job);
        // What the work held, such as a project's lock, is let go before anyone hears that it is done.
        work = nullptr;
        QMetaObject::invokeMethod(
            QCoreApplication::instance(),
            [task, guard, deliver = std::move(deliver)] {
                std::erase(tasks(), task);
                if (guard && !task->isDropped)
                    deliver();
            },
            Qt::QueuedConnection);
    });
    return task;
}

void LatestTask::drop()
{
    if (!m_task)
        return;
    m_task->isDropped = true;
    m_task->job.cancel();
    m_task = nullptr;
}

bool LatestTask::isRunning() const
{
    return std::ranges::count(tasks(), m_task) > 0;
}

} // namespace cupel::ui
