#include "core/store/project_file.h"

#include "core/base/text.h"
#include "core/store/migration.h"
#include "core/store/schema.h"
#include "core/store/sharing.h"

#include <QFileInfo>
#include <QLockFile>
#include <QTemporaryDir>

namespace cupel {

Status ProjectFile::create(const QString& path)
{
    if (QFile file(path); !file.open(QIODevice::WriteOnly | QIODevice::NewOnly)) {
        if (file.exists())
            return fail(tr("A file of this name exists, and Cupel never overwrites one."), tr("Choose another name."),
                        path);
        return fail(tr("The project cannot be created (%1).").arg(file.errorString()),
                    tr("Check that the folder exists and that you may write to it."), path);
    }
    Status outcome = [&]() -> Status {
        Database database(path);
        CUPEL_TRY(database.open());
        return database.transaction(true, [&] { return createSchema(database); });
    }();
    if (!outcome)
        QFile::remove(path);
    return outcome;
}

Result<std::shared_ptr<ProjectFile>> ProjectFile::open(const QString& path, Access access, const QString& person)
{
    if (!QFileInfo(path).isFile())
        return fail(tr("There is no such project."), tr("Check its name and folder, or create it."), path);
    auto file = std::make_shared<ProjectFile>(path);
    int format = 0;
    CUPEL_TRY(inFile(
        path, file->onThread([&] { return file->connect(path, access).map([&](int found) { format = found; }); })));
    if (access == Access::Write)
        CUPEL_TRY(file->lock(person));
    else if (format < newestFormat())
        CUPEL_TRY(file->readMigratedCopy());
    return file;
}

Status ProjectFile::readMigratedCopy()
{
    m_copyFolder = std::make_unique<QTemporaryDir>();
    const QString copy = m_copyFolder->filePath("copy.cupel");
    CUPEL_TRY(backUp(m_path, copy));
    CUPEL_TRY(open(copy, Access::Write));
    return onThread([&] { return connect(copy, Access::Read).map([](int) {}); });
}

ProjectFile::ProjectFile(QString path) : m_path(std::move(path)) {}

ProjectFile::~ProjectFile()
{
    m_thread.run([this] { m_database.reset(); });
}

Status ProjectFile::read(const Work& work)
{
    return onThread([&] { return m_database->transaction(false, [&] { return work(*m_database); }); });
}

Status ProjectFile::readOnce(const Work& work)
{
    return onThread([&] { return work(*m_database); });
}

Status ProjectFile::write(const Work& work)
{
    if (!isWritable()) {
        const std::optional<Holder> holder = holderOf(m_path);
        return fail(
            (tr("Here the project can only be read.") + ' ' + (holder ? holder->describe() : QString())).trimmed(),
            tr("To change it, close it everywhere and open it again."), m_path);
    }
    return onThread([&] { return writeHere(work); });
}

void ProjectFile::writeLater(Work work)
{
    if (isWritable())
        m_thread.post([this, work = std::move(work)] { std::ignore = writeHere(work); });
}

Status ProjectFile::writeHere(const Work& work)
{
    return m_database->transaction(true, [&] { return checkAlone().and_then([&] { return work(*m_database); }); });
}

/// After a takeover, what this process holds of the catalog is out of date, and must not be written over the new.
Status ProjectFile::checkAlone()
{
    CUPEL_ASSIGN(const QVariant version, m_database->value("PRAGMA data_version"));
    if (m_dataVersion == 0)
        m_dataVersion = version.toLongLong();
    if (m_dataVersion != version.toLongLong())
        return fail(
            tr("Another program has changed the project since it was opened here, so this change is not saved."),
            tr("Close the project and open it again."), m_path);
    return {};
}

Status ProjectFile::lock(const QString& person)
{
    if (!QFileInfo(m_path).isWritable())
        return fail(tr("The project file is read-only."), tr("To change it, make it writable or work on a copy."),
                    m_path);
    m_lock = std::make_unique<QLockFile>(lockPathOf(m_path));
    // Age never makes a lock stale. One whose process has ended on this computer still clears itself.
    m_lock->setStaleLockTime(0);
    if (m_lock->tryLock()) {
        signLock(m_path, person);
        return onThread([&] { return migrate(*m_database, m_path).and_then([&] { return checkAlone(); }); });
    }
    const std::optional<Holder> holder = holderOf(m_path);
    if (m_lock->error() != QLockFile::LockFailedError || !holder)
        return fail(tr("The project cannot be locked for writing."),
                    tr("Check that you may write to its folder, and that the drive has room."), m_path);
    return fail(holder->describe(),
                holder->process == 0 ? tr("If nobody is working in it, take the project over (unlock).")
                : holder->isOnAnotherComputer()
                    ? tr("Close it there first or, if that computer has stopped, take the project over (unlock).")
                    : tr("Close it there first. Until then it can be read and exported, but not changed."),
                m_path);
}

Result<int> ProjectFile::connect(const QString& path, Access access)
{
    m_database = std::make_unique<Database>(path);
    CUPEL_TRY(m_database->open());
    // Spilling the cache would take the exclusive lock early, and shut readers out for a whole batch.
    for (const char* pragma : {"foreign_keys = ON", "trusted_schema = OFF", "cache_spill = OFF"})
        CUPEL_TRY(m_database->run(QString("PRAGMA ") + pragma));
    // Deleting the journal is what commits. With less than EXTRA, a power cut can bring it back and undo the commit.
    CUPEL_TRY(m_database->run("PRAGMA synchronous = EXTRA"));
    // Opening read-only instead would leave a reader unable to roll back what a crashed writer left.
    CUPEL_TRY(access == Access::Read ? m_database->run("PRAGMA query_only = ON") : Status());
    return checkFormat(*m_database);
}

Status ProjectFile::onThread(const std::function<Status()>& work)
{
    Status outcome;
    m_thread.run([&] { outcome = work(); });
    return outcome;
}

} // namespace cupel
