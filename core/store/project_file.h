#pragma once

#include "core/base/serial_thread.h"
#include "core/store/database.h"

class QLockFile;
class QTemporaryDir;

namespace cupel {

enum class Access { Read, Write };

/// An open project file. Any thread may use it: work is passed to the one thread that owns the connection.
class ProjectFile {
public:
    using Work = std::function<Status(Database&)>;

    /// Makes an empty project. Never overwrites.
    static Status create(const QString& path);

    /// Only one process at a time has Write access. Any number may read. An older format is migrated first.
    /// Others who want to write are told of `person`.
    static Result<std::shared_ptr<ProjectFile>> open(const QString& path, Access access, const QString& person = {});

    explicit ProjectFile(QString path);
    ~ProjectFile();

    const QString& path() const { return m_path; }

    bool isWritable() const { return m_lock != nullptr; }

    /// Each runs `work` in a transaction and waits for it. `work` may not use this object again.
    Status read(const Work& work);
    Status write(const Work& work);
    /// Like write(), and before any later work, but it neither waits nor tells of a failure.
    void writeLater(Work work);
    /// For a single statement, which needs no transaction around it.
    Status readOnce(const Work& work);

private:
    Status lock(const QString& person);
    /// Returns the format.
    Result<int> connect(const QString& path, Access access);
    /// For an older project, which reading must not change.
    Status readMigratedCopy();
    Status checkAlone();
    /// On the file's thread.
    Status writeHere(const Work& work);
    Status onThread(const std::function<Status()>& work);

    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
    std::unique_ptr<QTemporaryDir> m_copyFolder;
    std::unique_ptr<Database> m_database;
    /// What SQLite last said of changes by other connections.
    int64_t m_dataVersion = 0;
    SerialThread m_thread{16};
};

} // namespace cupel
