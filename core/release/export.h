#pragma once

#include "core/release/release.h"
#include "core/write/csv.h"

namespace cupel {

/// Which state of a dataset: today's, unless one of the last two is set.
struct StateRequest {
    QString dataset = mainDataset;
    /// A time as a steward typed it.
    QString asOf;
    QString release;
};

Result<SnapshotPtr> snapshotFor(Project& project, const StateRequest& state, Job& job);

// Each returns a sentence that says whether it wrote a release or a draft.

/// A table that the release froze is its stored bytes, so it takes no style.
Result<QString> exportCsv(Project& project, const StateRequest& state, const QString& table, const CsvStyle& style,
                          QIODevice& out, Job& job);

enum class PackageFormat : uint8_t { Folder, Workbook, Database };
/// All the gold tables.
Result<QString> exportPackage(Project& project, const StateRequest& state, PackageFormat format, const QString& path,
                              Job& job);

} // namespace cupel
