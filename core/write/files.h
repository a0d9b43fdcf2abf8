#pragma once

#include "core/bronze/bronze.h"

class QIODevice;

namespace cupel {

Status writeAll(QIODevice& out, std::string_view bytes);
Status writeStream(const StreamOpener& open, QIODevice& out);

/// The file gets all that `write` gives or stays as it was. It may not be a project, or one of this project's sources.
Status writeFile(const QString& path, const QString& projectPath, const std::function<Status(QIODevice&)>& write);

/// The same for a file in a folder of Cupel's own, which it makes if need be.
Status writeInFolder(const QString& path, const std::function<Status(QIODevice&)>& write);

Status writeInFolder(const QString& path, const QByteArray& bytes);

/// Whether it is not there, or is an empty folder.
bool isFreeFolder(const QString& path);

/// For a library that writes only to a path: `write` gets a temporary one, and `out` then gets its bytes.
Status writeByPath(QIODevice& out, const std::function<Status(const QString& path)>& write);

/// The exact bytes that were received.
Status writeOriginal(const Bronze& bronze, const Delivery& delivery, QIODevice& out, Job& job);

} // namespace cupel
