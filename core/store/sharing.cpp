#include "core/store/sharing.h"

#include "core/base/text.h"
#include "core/store/database.h"

#include <QFileInfo>
#include <QLockFile>
#include <QSysInfo>
#include <QTemporaryDir>

namespace cupel {

bool Holder::isOnAnotherComputer() const
{
    return host != QSysInfo::machineHostName();
}

QString Holder::describe() const
{
    return tr("The project is open in %1 (process %2 on %3).").arg(program, QString::number(process), host);
}

QString lockPathOf(const QString& projectPath)
{
    return QFileInfo(projectPath).canonicalFilePath() + ".lock";
}

std::optional<Holder> holderOf(const QString& projectPath)
{
    Holder holder;
    return QLockFile(lockPathOf(projectPath)).getLockInfo(&holder.process, &holder.host, &holder.program)
               ? std::optional(holder)
               : std::nullopt;
}

Status takeOver(const QString& projectPath)
{
    const std::optional<Holder> holder = holderOf(projectPath);
    if (!holder || !holder->isOnAnotherComputer())
        return {};
    if (!QFile::remove(lockPathOf(projectPath)))
        return fail(tr("Its lock cannot be removed."),
                    tr("Close it on %1, or check that you may write to its folder.").arg(holder->host), projectPath);
    return {};
}

Status backUp(const QString& projectPath, const QString& target)
{
    if (QFileInfo::exists(target))
        return fail(tr("A file of this name exists, and Cupel never overwrites one."), tr("Choose another name."),
                    target);
    const auto unwritable = [&](const QString& cause) {
        return fail(tr("The copy cannot be written. %1").arg(cause).trimmed(),
                    tr("Check that its folder exists, that you may write there, and that the drive has room."), target);
    };
    const QTemporaryDir beside(QFileInfo(target).absoluteFilePath() + ".part-XXXXXX");
    if (!beside.isValid())
        return unwritable({});
    Database database(projectPath);
    CUPEL_TRY(database.open());
    CUPEL_TRY(database.run("PRAGMA trusted_schema = OFF"));
    if (const Status copied = database.run("VACUUM INTO ?", {beside.filePath("copy")}); !copied)
        return unwritable(copied.error().cause);
    // SQLite does not wait for the copy to reach the drive, but it does for a commit to it.
    {
        Database copy(beside.filePath("copy"));
        CUPEL_ASSIGN(const QVariant version, copy.open().and_then([&] { return copy.value("PRAGMA user_version"); }));
        CUPEL_TRY(copy.run("PRAGMA user_version = " + QString::number(version.toInt())));
    }
    return QFile::rename(beside.filePath("copy"), target) ? Status() : unwritable({});
}

} // namespace cupel
