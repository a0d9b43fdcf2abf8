#include "core/base/time_limit.h"

#include "core/base/text.h"

namespace cupel {
namespace {

std::chrono::seconds allowed()
{
    static const int chosen = qEnvironmentVariableIntValue("CUPEL_TIME_LIMIT");
    return std::chrono::seconds(chosen > 0 ? chosen : 600);
}

} // namespace

TimeLimit::TimeLimit(QString what, const Job& job) : m_what(std::move(what)), m_job(job), m_deadline(allowed()) {}

Status TimeLimit::failIfOver() const
{
    CUPEL_TRY(m_job.failIfCancelled());
    if (m_deadline.hasExpired())
        return fail(tr("%1 has run for %2, which is the limit.")
                        .arg(m_what, counted(allowed().count(), tr("%1 second"), tr("%1 seconds"))),
                    tr("Simplify it or undo it. If it needs longer, set CUPEL_TIME_LIMIT to more seconds."));
    return {};
}

} // namespace cupel
