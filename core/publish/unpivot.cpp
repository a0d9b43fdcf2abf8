#include "core/publish/unpivot.h"

#include "core/bronze/feeds.h"
#include "core/bronze/incoming.h"
#include "core/bronze/ingest.h"
#include "core/bronze/table_builder.h"
#include "core/catalog/command_log.h"
#include "core/publish/landed_file.h"
#include "core/publish/publish.h"
#include "core/store/sha256.h"
#include "core/write/files.h"

#include <QFileInfo>

namespace cupel {

namespace {

struct ReadFile {
    const IncomingFile& file;
    const FileReading& reading;
    const std::shared_ptr<ChunkStore>& store;
    LandedTables tables;
};

/// Empty for a table of this pipeline's dataset. As in a project, a table goes where its feed's last one went.
QString reasonToLeaveOut(const FoundTable& found, const Feed* feed, bool namesSheets, const QString& dataset)
{
    if (!feed || feed->dataset.isEmpty())
        return found.isProse || (feed && !namesSheets) ? tr("left out") : QString();
    return feed->dataset == dataset ? QString()
                                    : tr("left out, because it belongs to the dataset %1").arg(feed->dataset);
}

/// `take` gets each file that has records, and may add to the notices.
Result<QStringList> readTables(const UnpivotRequest& request, const PublishedCatalog& published, Job& job,
                               const std::function<Status(const ReadFile&, QStringList&)>& take)
{
    CUPEL_ASSIGN(const auto scratch, ScratchStore::create());
    const Vendor* known = published.catalog.vendorNamed(request.vendor);
    const QString vendor = known ? known->name : request.vendor;
    const std::vector<Feed> feeds = feedsOf(published.catalog, vendor);
    const QString receivedAt = request.receivedAt.isEmpty() ? currentTime() : request.receivedAt;
    CUPEL_ASSIGN(const std::vector<IncomingFile> files, inFile(request.path, filesAt(request.path)));
    QStringList notices;
    for (const IncomingFile& file : files) {
        job.begin(QFileInfo(request.path).size());
        CUPEL_ASSIGN(const QString sha256, inFile(file.name, Sha256::of(file.open)));
        CUPEL_ASSIGN(const FileReading reading,
                     readFile(*scratch->store, {file.name, watched(file.open, job), request.options, feeds}, job));
        const QString key = keyOfParts({vendor, file.name, receivedAt, sha256});
        ReadFile read{file, reading, scratch->store};
        int64_t records = 0;
        for (const FoundTable& found : reading.tables) {
            if (found.isPassedOver)
                continue;
            const QString& sheet = found.table->grid->sheet;
            const QString title = (file.name + ' ' + sheet).trimmed();
            const QString reason = reasonToLeaveOut(found, matchFeed(feeds, found.header, sheet),
                                                    request.options.contains("sheet"), published.dataset);
            notices << (reason.isEmpty()
                            ? tr("%1: %2; %3.").arg(title, reading.sheets.readAs, describeTable(*found.table))
                            : tr("%1: %2.").arg(title, reason));
            if (!reason.isEmpty())
                continue;
            const QString number = QString::number(100'001 + read.tables.size()).replace(0, 1, '-');
            read.tables.push_back(
                {{scratch->store.get(), found.table, key + number, vendor, file.name, receivedAt, sha256, true},
                 found.header});
            records += found.table->recordCount;
        }
        job.begin(records);
        CUPEL_TRY(records > 0 ? take(read, notices) : Status());
    }
    return notices;
}

Status writeTables(const LandedTables& tables, bool isGzipped, QIODevice& out, Job& job)
{
    for (const LandedTable& table : tables)
        CUPEL_TRY(writeBronze(table.published, isGzipped, out, job));
    return {};
}

} // namespace

Result<QStringList> unpivot(const UnpivotRequest& request, QIODevice& out, Job& job)
{
    return readTables(request, {}, job,
                      [&](const ReadFile& read, QStringList&) { return writeTables(read.tables, false, out, job); });
}

Result<QStringList> land(const UnpivotRequest& request, const QString& pipelineFolder, Job& job)
{
    CUPEL_TRY(requirePipeline(pipelineFolder));
    const QDir pipeline(pipelineFolder);
    CUPEL_ASSIGN(const PublishedCatalog published, readPublishedCatalog(pipeline));
    return readTables(request, published, job, [&](const ReadFile& read, QStringList& notices) -> Status {
        const PublishedTable& first = read.tables.front().published;
        const QString path = partitionOf(first) + "/landed-" + first.key.section('-', 0, 0) + ".jsonl.gz";
        CUPEL_TRY(keepLanded(read.file.open, read.reading, read.tables, pipeline, path));
        // A pipeline without a published catalog reads bronze itself.
        if (!published.id.isEmpty()) {
            CUPEL_ASSIGN(const QStringList said,
                         conformLanded(published, read.store, read.tables, pipeline, path, job));
            notices += said;
        }
        // Bronze comes last, because the file counts from the moment that it is there.
        return writeInFolder(pipeline.filePath("bronze/" + path),
                             [&](QIODevice& out) { return writeTables(read.tables, true, out, job); });
    });
}

} // namespace cupel
