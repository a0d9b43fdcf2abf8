#include "core/store/migration.h"

#include "core/base/text.h"
#include "core/store/schema.h"
#include "core/store/sharing.h"

#include "core/store/pieces.h"
#include <QDir>

namespace cupel {
namespace {

QString freeBackupPath(const QString& path, int format)
{
    const QFileInfo project(path);
    const QString stem = project.dir().filePath(project.completeBaseName() + ".format-" + QString::number(format));
    QString name = stem + ".cupel";
    for (int attempt = 2; QFileInfo::exists(name); ++attempt)
        name = stem + '-' + QString::number(attempt) + ".cupel";
    return name;
}

/// In format 1 each release had its catalog as text, and pieces of its own.
Status sharePieces(Database& database)
{
    CUPEL_TRY(database.run("INSERT INTO pieces (id, data) SELECT rowid, data FROM release_pieces"));
    CUPEL_ASSIGN(const std::vector<Row> files, database.rows("SELECT release_name, table_name FROM release_files"));
    for (const Row& file : files) {
        QStringList ids;
        const QVariantList name{file["release_name"], file["table_name"]};
        CUPEL_TRY(
            database.each("SELECT rowid FROM release_pieces WHERE release_name = ? AND table_name = ? ORDER BY piece",
                          name, [&](const QVariantList& row) { ids << row[0].toString(); }));
        CUPEL_TRY(database.run("UPDATE release_files SET pieces = ? WHERE release_name = ? AND table_name = ?",
                               QVariantList{ids.join(' ')} + name));
    }
    CUPEL_ASSIGN(const std::vector<Row> releases, database.rows("SELECT name, catalog_pieces FROM releases"));
    for (const Row& release : releases) {
        CUPEL_ASSIGN(const QString ids,
                     storePieces(database, piecesOf(release["catalog_pieces"].toString().toStdString())));
        CUPEL_TRY(database.run("UPDATE releases SET catalog_pieces = ? WHERE name = ?", {ids, release["name"]}));
    }
    return database.run("DROP TABLE release_pieces");
}

/// Format 1 had soil's words built in, so its projects keep them.
Status toFormat2(Database& database)
{
    CUPEL_TRY(database.run("ALTER TABLE vendor_column_mapping RENAME TO old_mappings"));
    CUPEL_TRY(createTablesOfFormat2(database));
    CUPEL_TRY(database.run("INSERT INTO vendor_column_mapping SELECT * FROM old_mappings"));
    CUPEL_TRY(database.run("DROP TABLE old_mappings"));
    CUPEL_TRY(sharePieces(database));
    CUPEL_TRY(database.run(R"(CREATE TABLE vocabulary (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    term TEXT NOT NULL,
    spellings TEXT
) STRICT)"));
    return database.run(R"(INSERT INTO vocabulary (kind, term, spellings) VALUES
    ('filler', 'soil', NULL),
    ('word', 'organic matter', 'SOM|LOI|loss on ignition'),
    ('word', 'organic carbon', 'SOC'),
    ('word', 'base saturation', 'BS'),
    ('word', 'bulk density', 'BD'),
    ('word', 'exchangeable sodium percent', 'ESP'),
    ('word', 'sodium adsorption ratio', 'SAR'),
    ('word', 'calcium carbonate equivalent', 'CCE'),
    ('word', 'soluble salt', 'SS'))");
}

} // namespace

std::span<const Migration> migrations()
{
    static constexpr std::array steps{&toFormat2};
    return steps;
}

Status migrate(Database& database, const QString& path, std::span<const Migration> steps)
{
    CUPEL_ASSIGN(const QVariant version, database.value("PRAGMA user_version"));
    const int format = version.toInt();
    if (format >= newestFormat(steps))
        return {};
    const Status migrated = backUp(path, freeBackupPath(path, format)).and_then([&] {
        return database.transaction(true, [&]() -> Status {
            for (const Migration step : steps.subspan(format - 1))
                CUPEL_TRY(step(database));
            return database.run("PRAGMA user_version = " + QString::number(newestFormat(steps)));
        });
    });
    if (!migrated)
        return fail(tr("The project has the older format %1, and stays so because it could not be updated. %2")
                        .arg(QString::number(format), migrated.error().cause),
                    migrated.error().remedy, path);
    return {};
}

} // namespace cupel
