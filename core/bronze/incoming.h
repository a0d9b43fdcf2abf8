#pragma once

#include "core/read/byte_stream.h"

#include <QStringList>

namespace cupel {

/// What will become one delivery.
struct IncomingFile {
    QString name;
    StreamOpener open;
    /// Of an archive.
    bool isMember = false;
};

/// The paths in the order given, with each folder replaced by the files under it in the order of their names.
/// Hidden files, the leftovers of office programs and Cupel projects are passed over in folders.
QStringList expandFolders(const QStringList& paths);

/// The file itself, or each member if it is an archive. The open project is refused: reading it would drop its locks.
Result<std::vector<IncomingFile>> filesAt(const QString& path, const QString& projectPath = {});

} // namespace cupel
