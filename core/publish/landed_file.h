#pragma once

#include "core/bronze/reading.h"
#include "core/publish/bronze_file.h"
#include "core/publish/published_catalog.h"

#include <QTemporaryDir>

namespace cupel {

// A file that is in a pipeline and not in its project.

struct LandedTable {
    PublishedTable published;
    /// The name over each lane, by which its feed is recognised.
    QStringList header;
    /// As in ConformedTable.
    bool isUnreadable = false;
};

/// Of one file, in order. There is at least one.
using LandedTables = std::vector<LandedTable>;

/// A store whose cells wait in a temporary file, not in memory.
struct ScratchStore {
    static Result<std::shared_ptr<ScratchStore>> create();

    QTemporaryDir folder;
    std::shared_ptr<ChunkStore> store;
};

/// Makes the tables' silver with Cupel's own engine, and writes it to `conformed` under the path that their file has in
/// `bronze`. Returns what the run will say of them.
Result<QStringList> conformLanded(const PublishedCatalog& published, const std::shared_ptr<ChunkStore>& store,
                                  const LandedTables& tables, const QDir& pipeline, const QString& path, Job& job);

/// Keeps the file's bytes in `originals`, with how it was read, so that a later catalog can be applied to it.
Status keepLanded(const StreamOpener& open, const FileReading& reading, const LandedTables& tables,
                  const QDir& pipeline, const QString& path);

/// The tables of a file in `bronze`: from its original if that was kept, or else from its lines. It may have none.
Result<LandedTables> reopenLanded(ChunkStore& store, const Catalog& catalog, const QDir& pipeline, const QString& path,
                                  Job& job);

/// Where the silver and the original are of the file with this path in `bronze`.
QString conformedPathOf(const QString& path);
QString originalPathOf(const QString& path);

} // namespace cupel
