#include "core/publish/unpivot.h"

#include "core/bronze/incoming.h"
#include "core/bronze/ingest.h"
#include "core/bronze/table_builder.h"
#include "core/catalog/command_log.h"
#include "core/publish/bronze_file.h"
#include "core/publish/publish.h"
#include "core/store/sha256.h"
#include "core/write/files.h"

#include <QDir>
#include <QTemporaryDir>

namespace cupel {
namespace {

/// Takes the tables of one file, of which there is at least one.
using TablesTaker = std::function<Status(const std::vector<PublishedTable>&)>;

Result<QStringList> readTables(const UnpivotRequest& request, Job& job, const TablesTaker& take)
{
    const QTemporaryDir scratch;
    CUPEL_TRY(ProjectFile::create(scratch.filePath("cells")));
    CUPEL_ASSIGN(const auto cells, ProjectFile::open(scratch.filePath("cells"), Access::Write));
    ChunkStore store(cells);
    const QString receivedAt = request.receivedAt.isEmpty() ? currentTime() : request.receivedAt;
    CUPEL_ASSIGN(const std::vector<IncomingFile> files, inFile(request.path, filesAt(request.path)));
    QStringList notices;
    for (const IncomingFile& file : files) {
        job.begin(QFileInfo(request.path).size());
        CUPEL_ASSIGN(const QString sha256, inFile(file.name, Sha256::of(file.open)));
        CUPEL_ASSIGN(const FileReading reading,
                     readFile(store, {file.name, watched(file.open, job), request.options}, job));
        const QString key = keyOfParts({request.vendor, file.name, receivedAt, sha256});
        std::vector<PublishedTable> tables;
        int64_t records = 0;
        for (const FoundTable& found : reading.tables) {
            if (found.isPassedOver || found.isProse)
                continue;
            tables.push_back({&store, found.table, key + QString::number(100'001 + tables.size()).replace(0, 1, '-'),
                              request.vendor, file.name, receivedAt, sha256, true});
            records += found.table->recordCount;
            notices << tr("%1: %2; %3.")
                           .arg((file.name + ' ' + found.table->grid->sheet).trimmed(), reading.sheets.readAs,
                                describeTable(*found.table));
        }
        job.begin(records);
        CUPEL_TRY(records > 0 ? take(tables) : Status());
    }
    return notices;
}

Status writeTables(const std::vector<PublishedTable>& tables, bool isGzipped, QIODevice& out, Job& job)
{
    for (const PublishedTable& table : tables)
        CUPEL_TRY(writeBronze(table, isGzipped, out, job));
    return {};
}

} // namespace

Result<QStringList> unpivot(const UnpivotRequest& request, QIODevice& out, Job& job)
{
    return readTables(request, job, [&](const auto& tables) { return writeTables(tables, false, out, job); });
}

Result<QStringList> land(const UnpivotRequest& request, const QString& pipelineFolder, Job& job)
{
    CUPEL_TRY(checkIsPipeline(pipelineFolder));
    return readTables(request, job, [&](const std::vector<PublishedTable>& tables) {
        const QString path =
            partitionOf(tables.front()) + "/landed-" + tables.front().key.section('-', 0, 0) + ".jsonl.gz";
        return writeInFolder(QDir(pipelineFolder).filePath(path),
                             [&](QIODevice& out) { return writeTables(tables, true, out, job); });
    });
}

} // namespace cupel
