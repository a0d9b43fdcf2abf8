#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <archive.h>

#include <memory>

namespace cupel {

using ArchiveHandle = std::unique_ptr<archive, decltype(&archive_read_free)>;

inline ArchiveHandle newArchiveHandle()
{
    return {archive_read_new(), archive_read_free};
}

/// The library's words for its last error.
QString lastError(archive* handle);

/// The next mebibyte of the current entry; empty at its end.
Result<QByteArray> readPiece(archive* handle);

} // namespace cupel
