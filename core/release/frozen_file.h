#pragma once

#include "core/engine/project.h"

class QIODevice;

namespace cupel {

/// The CSV bytes of one table of a release, compressed.
struct FrozenFile {
    QString table;
    QString sha256;
    std::vector<QByteArray> pieces;
};

Result<FrozenFile> freeze(const QString& table, const Listing& listing, Job& job);
Status insertFrozenFile(Database& database, const QString& release, const FrozenFile& file);
/// Its hash is checked first, so damage gives an error and no bytes.
Result<FrozenFile> loadFrozenFile(Project& project, const QString& release, const QString& table);
Status writeFrozenFile(const FrozenFile& file, QIODevice& out);
/// The number, from 1, of the first line in which two differ.
int64_t firstDifferingLine(const FrozenFile& a, const FrozenFile& b);

} // namespace cupel
