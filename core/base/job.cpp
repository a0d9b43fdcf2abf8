#include "core/base/job.h"

#include "core/base/text.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <vector>

namespace cupel {

Status Job::failIfCancelled() const
{
    if (m_cancelled)
        return Failure(Error{.cause = tr("Cancelled."), .cancelled = true});
    return {};
}

void Job::begin(int64_t total)
{
    m_done = 0;
    m_total = total;
}

double Job::fraction() const
{
    const int64_t total = m_total;
    return total > 0 ? std::min(1.0, static_cast<double>(m_done) / static_cast<double>(total)) : -1;
}

size_t workerCount()
{
    // Each worker holds a batch in memory, so the count is capped.
    static const size_t count = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, 4);
    return count;
}

Status parallelFor(size_t count, const std::function<Status(size_t)>& task)
{
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    Status outcome;
    size_t failedAt = count;
    const auto work = [&] {
        for (size_t index = next++; index < count; index = next++) {
            Status status = task(index);
            if (status)
                continue;
            next = count;
            const std::lock_guard lock(mutex);
            if (index < failedAt) {
                failedAt = index;
                outcome = std::move(status);
            }
        }
    };
    std::vector<std::thread> helpers;
    for (size_t i = 1; i < std::min(count, workerCount()); ++i)
        helpers.emplace_back(work);
    work();
    for (std::thread& helper : helpers)
        helper.join();
    return outcome;
}

} // namespace cupel
