#pragma once

#include "core/base/result.h"

#include <atomic>
#include <cstdint>
#include <functional>

namespace cupel {

/// The link between long work and whoever waits for it: progress one way, cancellation the other. Thread-safe.
class Job {
public:
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }

    /// Fails once the job is cancelled.
    Status failIfCancelled() const;

    /// Starts a stage of `total` steps.
    void begin(int64_t total);
    void advance(int64_t steps) { m_done += steps; }

    /// How far the stage is, from 0 to 1; negative while that is unknown.
    double fraction() const;

private:
    std::atomic<bool> m_cancelled = false;
    std::atomic<int64_t> m_done = 0;
    std::atomic<int64_t> m_total = 0;
};

/// Runs `task` for 0 to count - 1 on several cores. Stops at an error, and returns that of the lowest index.
Status parallelFor(size_t count, const std::function<Status(size_t)>& task);

/// How many tasks parallelFor runs at once.
size_t workerCount();

} // namespace cupel
