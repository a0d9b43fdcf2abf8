#include "core/write/files.h"

#include "core/base/text.h"
#include "core/bronze/ingest.h"
#include "core/store/sha256.h"

#include "core/base/open_files.h"
#include <QDir>
#include <QSaveFile>
#include <QTemporaryDir>
#include <cerrno>
#include <system_error>

namespace cupel {
namespace {

/// `code` is errno, if it is known. Qt has no words for a write that stopped halfway.
Failure unwritable(const QIODevice& out, int code = 0)
{
    if (code == ENOSPC)
        return fail(tr("The drive is full."), tr("Make room, or choose another drive, and try again."));
    return fail(tr("The file cannot be written (%1).")
                    .arg(code == 0 ? out.errorString() : QString::fromLocal8Bit(std::generic_category().message(code))),
                tr("Check that its folder exists, that you may write there, that the drive has room, and that no other "
                   "program has it open."));
}

/// Whether the project has received these very bytes.
Result<bool> isAnOriginal(const QFileInfo& file, const QString& projectPath)
{
    if (!file.isFile() || !QFileInfo(projectPath).isFile())
        return false;
    Database database(projectPath);
    QStringList hashes;
    CUPEL_TRY(database.open());
    CUPEL_TRY(database.each("SELECT sha256 FROM originals WHERE size = ?", {file.size()},
                            [&](const QVariantList& row) { hashes << row[0].toString(); }));
    if (hashes.isEmpty())
        return false;
    CUPEL_ASSIGN(const QString hash, Sha256::of([&] { return streamFile(file.filePath()); }));
    return hashes.contains(hash);
}

} // namespace

Status writeAll(QIODevice& out, std::string_view bytes)
{
    errno = 0;
    if (out.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        return unwritable(out, errno);
    return {};
}

Status writeFile(const QString& path, const QString& projectPath, const std::function<Status(QIODevice&)>& write)
{
    return inFile(path, [&]() -> Status {
        const QFileInfo target(path);
        if (target.exists() && (target == QFileInfo(projectPath) || target.suffix() == "cupel"))
            return fail(tr("This is a project, and writing here would destroy it."), tr("Choose another name."));
        CUPEL_ASSIGN(const bool isSource, isAnOriginal(target, projectPath));
        if (isSource)
            return fail(tr("This is a file that a vendor sent, and writing here would destroy it."),
                        tr("Choose another name."));
        if (isHeldOpen(path))
            return fail(tr("The file is open in another program, such as Excel."),
                        tr("Close it there, or choose another name."));
        QSaveFile file(path);
        if (!file.open(QIODevice::WriteOnly))
            return unwritable(file);
        CUPEL_TRY(write(file));
        // commit() would put the file in place even if its last bytes could not be written.
        errno = 0;
        if (!file.flush())
            return unwritable(file, errno);
        if (!file.commit())
            return unwritable(file);
        return {};
    }());
}

Status writeInFolder(const QString& path, const std::function<Status(QIODevice&)>& write)
{
    // If the folder cannot be made, opening the file says why.
    QDir().mkpath(QFileInfo(path).path());
    return writeFile(path, {}, write);
}

Status writeInFolder(const QString& path, const QByteArray& bytes)
{
    return writeInFolder(path, [&](QIODevice& out) { return writeAll(out, bytesIn(bytes)); });
}

bool isFreeFolder(const QString& path)
{
    return !QFileInfo::exists(path) ||
           (QFileInfo(path).isDir() &&
            QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot));
}

Status writeByPath(QIODevice& out, const std::function<Status(const QString& path)>& write)
{
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return fail(tr("No temporary folder could be made: %1.").arg(scratch.errorString()),
                    tr("Check that the disk has room."));
    QFile written(scratch.filePath("file"));
    CUPEL_TRY(write(written.fileName()));
    const uchar* bytes = written.open(QIODevice::ReadOnly) ? written.map(0, written.size()) : nullptr;
    if (!bytes)
        return fail(tr("The temporary file could not be read back: %1.").arg(written.errorString()),
                    tr("Check the temporary folder."));
    return writeAll(out, {reinterpret_cast<const char*>(bytes), static_cast<size_t>(written.size())});
}

Status writeOriginal(const Bronze& bronze, const Delivery& delivery, QIODevice& out, Job& job)
{
    const Original& original = bronze.received->originals.at(delivery.originalId);
    job.begin(original.size);
    return writeStream(watched(openerOf(*bronze.store, original), job), out);
}

Status writeStream(const StreamOpener& open, QIODevice& out)
{
    CUPEL_ASSIGN(ByteStream bytes, open());
    while (true) {
        CUPEL_ASSIGN(const QByteArray piece, bytes.next());
        if (piece.isEmpty())
            return {};
        CUPEL_TRY(writeAll(out, bytesIn(piece)));
    }
}

} // namespace cupel
