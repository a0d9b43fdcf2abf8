#pragma once

#include "core/release/database_target.h"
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

/// In the standard style, a table that the release froze is its stored bytes.
Result<QString> exportCsv(Project& project, const StateRequest& state, const QString& table, const CsvStyle& style,
                          QIODevice& out, Job& job);

enum class PackageFormat : uint8_t { Folder, Workbook, Database };
/// All the gold tables.
Result<QString> exportPackage(Project& project, const StateRequest& state, PackageFormat format, const QString& path,
                              Job& job);

/// Gold, its outputs, summaries and saved queries, and the exceedances if there are standards.
QStringList tablesToSend(const Catalog& catalog, const QString& dataset);
/// A workbook for people to read. With no tables named, it has tablesToSend().
Result<QString> exportWorkbook(Project& project, const StateRequest& state, const QStringList& tables,
                               const QString& path, Job& job);
/// With no tables named, it writes all of a package.
Result<QString> exportToDatabase(Project& project, const StateRequest& state, const QStringList& tables,
                                 const DatabaseTarget& target, Job& job);

} // namespace cupel
