#pragma once

#include "core/base/job.h"
#include "core/read/options.h"

class QIODevice;

// A file as the pipeline's bronze, with no project. Its cells wait in a temporary file, not in memory.
namespace cupel {

struct UnpivotRequest {
    QString path;
    OptionText options;
    QString vendor;
    /// As Delivery::receivedAt; empty for now.
    QString receivedAt;
};

// Both return a sentence for each table.
Result<QStringList> unpivot(const UnpivotRequest& request, QIODevice& out, Job& job);
/// Into a published pipeline, as bronze and as silver, whole or not at all. The vendor's feeds fill in the options.
Result<QStringList> land(const UnpivotRequest& request, const QString& pipelineFolder, Job& job);

} // namespace cupel
