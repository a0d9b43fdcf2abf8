#include "core/publish/publish.h"

#include "core/publish/bronze_file.h"
#include "core/publish/catalog_files.h"
#include "core/publish/scripts.h"
#include "core/write/files.h"

#include <QDirIterator>
#include <QSet>

namespace cupel {
namespace {

/// It is written first, so that a publish that was cut short can be taken up again.
const QString markerName = QStringLiteral(".cupel-pipeline");

Status checkPublishable(const Silver& silver, Engine engine)
{
    if (const QStringList rules = unpublishableRules(silver, engine); !rules.isEmpty())
        return fail(tr("The pipeline does not cover %1.").arg(rules.join("; ")),
                    tr("Take those out of a copy of the project and publish that, or export gold instead."));
    if (silver.records.total() == 0 || silver.columns.empty())
        return fail(tr("There is nothing to publish yet."), tr("Add a file, and map its attributes to columns."));
    return {};
}

Status put(const QDir& folder, const QString& path, const QByteArray& bytes)
{
    return writeInFolder(folder.filePath(path), [&](QIODevice& out) { return writeAll(out, bytesIn(bytes)); });
}

/// Returns how many of the tables were not there yet. Those that have left the dataset, or changed, are removed.
Result<int> updateBronze(const Silver& silver, const QDir& folder, Job& job)
{
    int added = 0;
    QSet<QString> wanted;
    job.begin(silver.records.total());
    for (const int index : silver.scope) {
        const PublishedTable table = publishedTable(*silver.bronze, index);
        const QString path = folder.filePath(partitionOf(table) + "/project-" + table.key + ".jsonl.gz");
        wanted << path;
        if (table.table->recordCount == 0 || QFile::exists(path))
            continue;
        CUPEL_TRY(writeInFolder(path, [&](QIODevice& out) { return writeBronze(table, true, out, job); }));
        ++added;
    }
    for (QDirIterator files(folder.filePath("bronze"), {"project-*.jsonl.gz"}, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();)
        if (const QString path = files.next(); !wanted.contains(path) && !QFile::remove(path))
            return fail(tr("This table has left the dataset, and its file cannot be removed."),
                        tr("Check that you may write to its folder."), path);
    return added;
}

Result<DataFiles> catalogOf(const Snapshot& snapshot, Job& job)
{
    const Silver& silver = *snapshot.silver;
    TableKeys keys;
    for (const int table : silver.scope)
        keys[table] = publishedTable(*silver.bronze, table).key;
    CUPEL_ASSIGN(DataFiles files, mappingFiles(silver, keys, job));
    CUPEL_ASSIGN(DataFiles decisions, decisionFiles(silver, keys));
    CUPEL_ASSIGN(DataFile checksums, checksumFile(snapshot.gold, keys, job));
    std::ranges::move(ruleFiles(silver), std::back_inserter(files));
    std::ranges::move(decisions, std::back_inserter(files));
    files.push_back(std::move(checksums));
    return files;
}

} // namespace

Status checkIsPipeline(const QString& folder)
{
    if (!QDir(folder).exists(markerName))
        return fail(tr("This is not a pipeline that Cupel published."), tr("Name the folder that publish wrote."),
                    folder);
    return {};
}

Result<QString> publish(const Snapshot& snapshot, Engine engine, const QString& folder, Job& job)
{
    const Silver& silver = *snapshot.silver;
    CUPEL_TRY(checkPublishable(silver, engine));
    const QDir target(QDir(folder).absolutePath());
    if (!isFreeFolder(folder) && !checkIsPipeline(folder))
        return fail(tr("Something is there already, and would be lost or mixed in."),
                    tr("Name a new or an empty folder, or one that was published before."), folder);
    CUPEL_ASSIGN(const DataFiles catalog, catalogOf(snapshot, job));
    CUPEL_TRY(put(target, markerName, "Cupel replaces the files of this folder when it publishes here again.\n"));
    // While there are no checksums the pipeline does not run, so nobody can use half of an update.
    QFile::remove(target.filePath("catalog/checksums.jsonl"));
    CUPEL_ASSIGN(const int added, updateBronze(silver, target, job));
    for (const char* runner : {"run.sql", "run.py", "pipeline.json"})
        QFile::remove(target.filePath(runner));
    for (const auto& [path, bytes] : scriptsFor(silver, engine, catalog))
        CUPEL_TRY(put(target, path, bytes));
    for (const char* parent : {"silver", "gold/facts", "gold/dimensions"})
        target.mkpath(parent);
    for (const DataFile& file : catalog)
        CUPEL_TRY(put(target, "catalog/" + file.name() + ".jsonl", file.bytes()));
    return tr("Published to %1, with %2 in bronze. To build silver and gold, run this there: %3")
        .arg(folder, counted(added, tr("%1 new table"), tr("%1 new tables")), runCommand(engine));
}

} // namespace cupel
