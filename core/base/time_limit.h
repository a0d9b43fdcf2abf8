#pragma once

#include "core/base/job.h"

#include <QDeadlineTimer>

namespace cupel {

/// Ends one run of something that a steward wrote: a query, or a formula or pattern over one table.
/// It allows ten minutes, or as many seconds as the environment's CUPEL_TIME_LIMIT says.
class TimeLimit {
public:
    /// `what` starts the message: "The query". The job must outlive the limit.
    TimeLimit(QString what, const Job& job);

    /// Fails once the time is up, or the job is cancelled.
    Status failIfOver() const;
    /// For a loop over rows: it looks only at every few.
    Status failIfOverAt(int64_t row) const { return row % 32 == 0 ? failIfOver() : Status(); }

private:
    QString m_what;
    const Job& m_job;
    QDeadlineTimer m_deadline;
};

} // namespace cupel
