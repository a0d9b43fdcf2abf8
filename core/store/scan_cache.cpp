#include "core/store/scan_cache.h"

#include "core/base/interner.h"
#include "core/base/text.h"
#include "core/store/codec.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace cupel {
namespace {

/// Each month starts afresh, which bounds the cache.
QString folderOfMonth()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/cupel/scans/" +
           QDateTime::currentDateTimeUtc().date().toString("yyyy-MM");
}

void startFolderOfMonth(const QString& folder)
{
    const QString all = QFileInfo(folder).path();
    for (const QFileInfo& month : QDir(all).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
        if (month.filePath() != folder)
            QDir(month.filePath()).removeRecursively();
    QDir().mkpath(all);
    QDir().mkdir(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

/// Empty if the program cannot be told from another build.
QString nameOfEntry(const Packer& key)
{
    static const std::string program = [] {
        const QFileInfo file(QCoreApplication::instance() ? QCoreApplication::applicationFilePath() : QString());
        Packer pack;
        pack(QString(CUPEL_VERSION), QString(qVersion()), file.size(), file.lastModified().toMSecsSinceEpoch());
        return file.exists() ? pack.bytes() : std::string();
    }();
    return program.empty() ? QString() : QByteArray::fromStdString(digestOf(program + key.bytes())).toHex();
}

} // namespace

std::optional<std::string> cachedBytes(const Packer& key)
{
    const QString name = nameOfEntry(key);
    QFile file(folderOfMonth() + '/' + name);
    if (name.isEmpty() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    // The checksum of the frame finds damage, and the name at its end an entry in the wrong place.
    std::optional<std::string> bytes = decompress(file.readAll());
    if (!bytes || !bytes->ends_with(name.toStdString()))
        return std::nullopt;
    bytes->resize(bytes->size() - name.size());
    return bytes;
}

void cacheBytes(const Packer& key, std::string_view bytes)
{
    const QString name = nameOfEntry(key);
    const QString folder = folderOfMonth();
    if (!QFileInfo::exists(folder))
        startFolderOfMonth(folder);
    if (QFile file(folder + '/' + name); !name.isEmpty() && file.open(QIODevice::WriteOnly))
        file.write(compress(std::string(bytes).append(name.toStdString())));
}

} // namespace cupel
