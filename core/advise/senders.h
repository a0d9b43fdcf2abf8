#pragma once

#include "core/bronze/ingest.h"

namespace cupel {

/// Who seems to have sent a file, and how Cupel can tell.
struct Sender {
    QString path;
    /// Empty if nothing tells.
    QString vendor;
    QString reason;
};

/// One for each file among the paths and under the folders. A known vendor counts first: by its name in a column of the
/// file, in the file's name or in its folder, or by being the only one to have sent such a table. Then come new names,
/// from a column, from folders that differ, and from the file's name.
Result<std::vector<Sender>> proposeSenders(const Catalog& catalog, const QStringList& paths, const QString& projectPath,
                                           const Job& job);

/// A request like `model` for the files of each vendor.
std::vector<IngestRequest> requestsFor(const std::vector<Sender>& senders, const IngestRequest& model);

} // namespace cupel
