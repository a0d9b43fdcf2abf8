#include "core/base/serial_thread.h"

#include <future>
#include <memory>

namespace cupel {

SerialThread::SerialThread(size_t backlog) : m_backlog(backlog), m_thread([this] { serve(); }) {}

SerialThread::~SerialThread()
{
    {
        const std::lock_guard lock(m_mutex);
        m_stopping = true;
    }
    m_changed.notify_all();
    m_thread.join();
}

void SerialThread::post(std::function<void()> task)
{
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_tasks.size() < m_backlog; });
        m_tasks.push_back(std::move(task));
    }
    m_changed.notify_all();
}

void SerialThread::run(const std::function<void()>& task)
{
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    post([&task, done] {
        task();
        done->set_value();
    });
    finished.wait();
}

void SerialThread::serve()
{
    while (true) {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_stopping || !m_tasks.empty(); });
        if (m_tasks.empty())
            return;
        const std::function<void()> task = std::move(m_tasks.front());
        m_tasks.pop_front();
        lock.unlock();
        m_changed.notify_all();
        task();
    }
}

} // namespace cupel
