#include "core/store/synced_folders.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include <QDir>
#include <QRegularExpression>

namespace cupel {

namespace {

/// A firm's OneDrive may have any name, but Windows says where it is. Dropbox marks the top of its folder.
QString serviceThatCopies(const QString& path)
{
    static const QRegularExpression known = WordList("synced folders").pattern("/(%1)(?=[-/ ])");
    if (const QRegularExpressionMatch match = known.match(path); match.hasMatch())
        return match.captured(1);
    for (const char* variable : {"OneDrive", "OneDriveCommercial", "OneDriveConsumer"})
        if (const QString top = QDir::fromNativeSeparators(qEnvironmentVariable(variable));
            !top.isEmpty() && path.startsWith(top + '/', Qt::CaseInsensitive))
            return "OneDrive";
    for (QDir folder = QFileInfo(path).dir(); !folder.isRoot() && folder.exists();
         folder.setPath(QFileInfo(folder.path()).path()))
        if (folder.exists(".dropbox.cache"))
            return "Dropbox";
    return {};
}

} // namespace

QString warningAboutFolder(const QString& projectPath)
{
    const QString service = serviceThatCopies(QFileInfo(projectPath).canonicalFilePath());
    return service.isEmpty()
               ? QString()
               : tr("This project is in a folder of %1, which may copy it halfway through a change and so damage it. "
                    "Keep the project in a folder that is not synced. Backups, exports and vendors' files are safe in "
                    "%1.")
                     .arg(service);
}

} // namespace cupel
