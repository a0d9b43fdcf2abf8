#include "core/store/migration.h"

#include "core/base/text.h"
#include "core/store/sharing.h"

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

} // namespace

std::span<const Migration> migrations()
{
    return {};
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
