#include "core/advise/inbox_consent.h"

#include "core/store/sha256.h"

#include <QDir>
#include <QSettings>

namespace cupel {
namespace {

QSettings consents()
{
    return {QSettings::IniFormat, QSettings::UserScope, "Cupel", "inboxes"};
}

/// A pattern is part of what was allowed, since a wider one would take other files.
QString keyOf(const QString& projectPath, const Vendor& vendor)
{
    const QStringList parts{QFileInfo(projectPath).absoluteFilePath(), inboxFolderOf(projectPath, vendor),
                            vendor.inboxPattern};
    return Sha256::of(parts.join(QChar::Null).toUtf8());
}

} // namespace

QString inboxFolderOf(const QString& projectPath, const Vendor& vendor)
{
    return vendor.inboxFolder.isEmpty()
               ? QString()
               : QDir::cleanPath(QFileInfo(projectPath).absoluteDir().absoluteFilePath(vendor.inboxFolder));
}

bool isInboxAllowed(const QString& projectPath, const Vendor& vendor)
{
    return consents().contains(keyOf(projectPath, vendor));
}

void allowInbox(const QString& projectPath, const Vendor& vendor)
{
    if (!vendor.inboxFolder.isEmpty())
        consents().setValue(keyOf(projectPath, vendor), inboxFolderOf(projectPath, vendor));
}

} // namespace cupel
