#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace cupel {

/// A thread that runs tasks in the order given. Destroying it waits for them all.
class SerialThread {
public:
    /// `backlog` bounds the tasks that wait, and so the memory they hold.
    explicit SerialThread(size_t backlog);
    ~SerialThread();

    /// Queues a task, first waiting for room.
    void post(std::function<void()> task);

    /// Runs a task after those queued, and waits for it. Not to be called from a task.
    void run(const std::function<void()>& task);

private:
    void serve();

    size_t m_backlog;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::function<void()>> m_tasks;
    bool m_stopping = false;
    std::thread m_thread;
};

} // namespace cupel
