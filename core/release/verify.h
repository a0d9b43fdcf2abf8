#pragma once

#include "core/base/job.h"

#include <QStringList>

namespace cupel {

struct Verification {
    QStringList damage;
    /// Saved queries, and releases that another version of Cupel made, that rebuild differently. That is no damage.
    QStringList differences;
    /// "Checked 11 originals, 160 chunks and 2 releases".
    QString summary;
};

/// Opens the file anew, so that nothing comes from a cache. Checks SQLite's own structure, each original against its
/// hash and each chunk against its checksum, and rebuilds each release from bronze.
Result<Verification> verifyProject(const QString& path, Job& job);

} // namespace cupel
