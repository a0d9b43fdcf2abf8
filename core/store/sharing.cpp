#include "core/store/sharing.h"

#include "core/base/text.h"
#include "core/store/database.h"

#include <QFileInfo>
#include <QLockFile>
#include <QSysInfo>
#include <QTemporaryDir>

namespace cupel {
namespace {

/// All but the last are QLockFile's.
enum LockLine { ProcessLine, ProgramLine, HostLine, MachineLine, BootLine, PersonLine };

QStringList linesOfLock(QFile& lock)
{
    constexpr int mostBytes = 4096;
    return QString::fromUtf8(lock.read(mostBytes)).split('\n');
}

/// As QLockFile writes it.
QString ownHost()
{
#ifdef Q_OS_WIN
    return qEnvironmentVariable("COMPUTERNAME");
#else
    return QSysInfo::machineHostName();
#endif
}

} // namespace

bool Holder::isOnAnotherComputer() const
{
    return host != ownHost() || (!machineId.isEmpty() && machineId != QSysInfo::machineUniqueId());
}

QString Holder::describe() const
{
    if (process == 0)
        return tr("The project is locked, and its lock does not say by whom.");
    const QString where = isOnAnotherComputer() && host == ownHost() ? tr("another computer named %1").arg(host) : host;
    return person.isEmpty()
               ? tr("The project is open in %1 (process %2 on %3).").arg(program, QString::number(process), where)
               : tr("The project is open in %1 (process %2 on %3), by %4.")
                     .arg(program, QString::number(process), where, person);
}

QString lockPathOf(const QString& projectPath)
{
    return QFileInfo(projectPath).canonicalFilePath() + ".lock";
}

std::optional<Holder> holderOf(const QString& projectPath)
{
    QFile lock(lockPathOf(projectPath));
    if (!lock.open(QIODevice::ReadOnly))
        return lock.exists() ? std::optional(Holder()) : std::nullopt;
    const QStringList lines = linesOfLock(lock);
    const qint64 process = lines.value(ProcessLine).toLongLong();
    if (process <= 0 || lines.value(HostLine).isEmpty())
        return Holder();
    return Holder{lines.value(ProgramLine), process, lines.value(HostLine), lines.value(MachineLine),
                  lines.value(PersonLine)};
}

void signLock(const QString& projectPath, const QString& person)
{
    // The lock works without the name, so a failure here is none. On Windows, QLockFile lets nobody else write.
    QFile lock(lockPathOf(projectPath));
    if (lock.open(QIODevice::ReadWrite | QIODevice::ExistingOnly) && linesOfLock(lock).size() == PersonLine + 1)
        lock.write(person.simplified().toUtf8() + '\n');
}

Status takeOver(const QString& projectPath)
{
    const std::optional<Holder> holder = holderOf(projectPath);
    if (!holder || !holder->isOnAnotherComputer())
        return {};
    // A lock is empty for a moment while it is taken. QLockFile leaves one alone that a process still holds.
    const QString lock = lockPathOf(projectPath);
    if (holder->process == 0 ? !QLockFile(lock).removeStaleLockFile() : !QFile::remove(lock))
        return fail(tr("Its lock cannot be removed. %1").arg(holder->describe()),
                    tr("Close it there, or check that you may write to its folder."), projectPath);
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
