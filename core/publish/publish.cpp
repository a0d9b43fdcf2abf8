#include "core/publish/publish.h"

#include "core/publish/catalog_files.h"
#include "core/publish/conformed_file.h"
#include "core/publish/landed_file.h"
#include "core/publish/scripts.h"
#include "core/write/files.h"

#include <QDirIterator>

namespace cupel {

namespace {

/// It is written first, so that a publish that was cut short can be taken up again.
const QString markerName = QStringLiteral(".cupel-pipeline");

class Publisher {
public:
    Publisher(SnapshotPtr snapshot, const QString& folder, Job& job)
        : m_snapshot(std::move(snapshot)), m_silver(*m_snapshot->silver), m_folder(QDir(folder).absolutePath()),
          m_job(job)
    {
        for (const int table : m_silver.scope)
            m_keys[table] = publishedTable(*m_silver.bronze, table).key;
    }

    /// Returns how many tables are new in bronze.
    Result<int> run(const Lookups& lookups, Engine engine)
    {
        CUPEL_ASSIGN(DataFiles catalog, catalogFiles());
        CUPEL_ASSIGN(const QStringList longIntegers, longIntegerColumns(m_silver, m_job));
        CUPEL_TRY(put(markerName, "Cupel replaces the files of this folder when it publishes here again.\n"));
        // While there are no checksums the pipeline does not run, so nobody can use half of an update.
        QFile::remove(m_folder.filePath("catalog/checksums.jsonl"));
        CUPEL_TRY(writePublishedCatalog(m_silver, lookups, longIntegers, m_folder));
        CUPEL_ASSIGN(const PublishedCatalog published, readPublishedCatalog(m_folder));
        CUPEL_ASSIGN(const int added, writeProjectTables());
        CUPEL_TRY(conformLandedFiles(published));

        // The engines need one file at least, and this one says which catalog the others must have been made with.
        CUPEL_TRY(
            put("conformed/catalog.jsonl", R"({"kind":"catalog","catalog_id":")" + published.id.toLatin1() + "\"}\n"));
        for (const char* runner : {"run.sql", "run.py", "land.py", "pipeline.json"})
            QFile::remove(m_folder.filePath(runner));
        for (const auto& [path, bytes] : scriptsFor(m_snapshot->gold, engine, catalog, longIntegers))
            CUPEL_TRY(put(path, bytes));
        for (const char* parent : {"bronze", "silver", "gold/facts", "gold/dimensions"})
            m_folder.mkpath(parent);
        CUPEL_TRY(removeOthers("bronze", {"project-*.jsonl.gz"}));
        CUPEL_TRY(removeOthers("conformed", {"*.jsonl.gz"}));
        CUPEL_TRY(removeOthers("originals", {"landed-*"}));
        CUPEL_TRY(removeOthers("models", {"[0-9][0-9]_*.sql"}));
        CUPEL_TRY(removeOthers("catalog",
                               {"spellings.jsonl", "suffixes.jsonl", "table_conventions.jsonl", "unit_factors.jsonl"}));
        for (const DataFile& file : catalog)
            CUPEL_TRY(put("catalog/" + file.name() + ".jsonl", file.bytes()));
        return added;
    }

private:
    /// Notes that the file belongs to the pipeline, and returns its whole path.
    QString keep(const QString& path) { return *m_wanted.insert(m_folder.filePath(path)); }

    Status put(const QString& path, const QByteArray& bytes) { return writeInFolder(keep(path), bytes); }

    QStringList filesIn(const QString& folder, const QStringList& patterns) const
    {
        QStringList paths;
        for (QDirIterator files(m_folder.filePath(folder), patterns, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();)
            paths << files.next();
        return paths;
    }

    Status removeOthers(const QString& folder, const QStringList& patterns) const
    {
        for (const QString& path : filesIn(folder, patterns))
            if (!m_wanted.contains(path) && !QFile::remove(path))
                return fail(tr("This file has left the pipeline, and cannot be removed."),
                            tr("Check that you may write to its folder."), path);
        return {};
    }

    /// The checksums come last.
    Result<DataFiles> catalogFiles()
    {
        CUPEL_ASSIGN(const SamplesPtr samples, Samples::of(m_snapshot->gold, m_job));
        CUPEL_ASSIGN(const RowRuleResultsPtr rowRules, applyRowRules(*m_snapshot->gold, m_job));
        CUPEL_ASSIGN(DataFiles files, decisionFiles(m_silver, m_keys));
        CUPEL_ASSIGN(const DataFile mappings, mappingFile(m_silver, m_keys));
        CUPEL_ASSIGN(const DataFile checksums, checksumFile(*samples, m_keys, m_job));
        CUPEL_ASSIGN(const DataFiles formulas, formulaFiles(*samples, *rowRules, m_job));
        for (const DataFiles& more : {ruleFiles(m_silver), formulas, {mappings, checksums}})
            files.insert(files.end(), more.begin(), more.end());
        return files;
    }

    /// Bronze never changes, so only new tables are written. Silver follows the catalog, so all of it is.
    Result<int> writeProjectTables()
    {
        int added = 0;
        const std::vector<std::string> places = placesOf(m_silver);
        m_job.begin(m_silver.records.total() * 2);
        for (const int index : m_silver.scope) {
            const PublishedTable table = publishedTable(*m_silver.bronze, index);
            const QString path = partitionOf(table) + "/project-" + table.key + ".jsonl.gz";
            if (const QString bronze = keep("bronze/" + path); table.table->recordCount > 0 && !QFile::exists(bronze)) {
                CUPEL_TRY(writeInFolder(bronze, [&](QIODevice& out) { return writeBronze(table, true, out, m_job); }));
                ++added;
            }
            if (m_silver.tables[index].isCurrent())
                CUPEL_TRY(writeInFolder(keep(conformedPathOf(path)), [&](QIODevice& out) {
                    return writeConformed(m_silver, {{index, table.key}}, places, out, m_job);
                }));
        }
        return added;
    }

    Status conformLandedFiles(const PublishedCatalog& published)
    {
        for (const QString& file : filesIn("bronze", {"*.jsonl", "*.jsonl.gz"})) {
            if (QFileInfo(file).fileName().startsWith("project-"))
                continue;
            Status done = conformAgain(published, QDir(m_folder.filePath("bronze")).relativeFilePath(file));
            if (!done && !done.error().cancelled)
                return fail(tr("This landed file cannot be read again. %1").arg(done.error().cause),
                            tr("Delete it, publish again, and land the vendor's file anew."), file, done.error().place);
            CUPEL_TRY(done);
        }
        return {};
    }

    Status conformAgain(const PublishedCatalog& published, const QString& path)
    {
        for (const QString& own : {conformedPathOf(path), originalPathOf(path), originalPathOf(path) + ".json"})
            keep(own);
        CUPEL_ASSIGN(const auto scratch, ScratchStore::create());
        CUPEL_ASSIGN(const LandedTables tables,
                     reopenLanded(*scratch->store, published.catalog, m_folder, path, m_job));
        if (tables.empty())
            return fail(tr("It has no lines."));
        CUPEL_TRY(conformLanded(published, scratch->store, tables, m_folder, path, m_job));
        return {};
    }

    SnapshotPtr m_snapshot;
    const Silver& m_silver;
    QDir m_folder;
    Job& m_job;
    TableKeys m_keys;
    QSet<QString> m_wanted;
};

} // namespace

Status requirePipeline(const QString& folder)
{
    if (!QDir(folder).exists(markerName))
        return fail(tr("This is not a pipeline that Cupel published."), tr("Name the folder that publish wrote."),
                    folder);
    return {};
}

Result<QString> publish(Project& project, const SnapshotPtr& snapshot, Engine engine, const QString& folder, Job& job)
{
    if (!isFreeFolder(folder) && !requirePipeline(folder))
        return fail(tr("Something is there already, and would be lost or mixed in."),
                    tr("Name a new or an empty folder, or one that was published before."), folder);
    CUPEL_ASSIGN(const Lookups lookups, project.lookupsOf(*snapshot->silver, job));
    CUPEL_ASSIGN(const int added, Publisher(snapshot, folder, job).run(lookups, engine));
    return tr("Published to %1, with %2 in bronze. To build silver and gold, run this there: %3")
        .arg(folder, counted(added, tr("%1 new table"), tr("%1 new tables")), runCommand(engine));
}

} // namespace cupel
