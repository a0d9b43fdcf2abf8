#pragma once

#include "core/engine/project.h"
#include "core/listing/typed_table.h"
#include "core/store/pieces.h"

class QIODevice;

namespace cupel {

/// One table of a release: its CSV bytes, compressed, and what its columns are.
struct FrozenFile {
    QString table;
    QString sha256;
    int64_t rowCount = 0;
    /// A Frictionless Table Schema, with a `description`, and a `unit` where a field has one.
    QByteArray schema;
    Pieces pieces;
    /// Of the CSV file, in bytes.
    int64_t size = 0;
};

Result<FrozenFile> freeze(const QString& name, const TypedTable& table, Job& job);
/// The `sha256` that freeze() would give.
Result<QString> hashOfTable(const TypedTable& table, Job& job);
Status insertFrozenFile(Database& database, const QString& release, const FrozenFile& file);

/// In the order in which they were frozen.
Result<QStringList> frozenTableNames(Project& project, const QString& release);
/// Its hashes are checked first, so damage gives an error and no bytes.
Result<FrozenFile> loadFrozenFile(Project& project, const QString& release, const QString& table);

Status writeFrozenFile(const FrozenFile& file, QIODevice& out);
/// Calls `visit` with the cells of each row after the header, as they were before they became CSV.
Status forEachFrozenRow(const FrozenFile& file, Job& job, const std::function<Status(const TextColumn&)>& visit);

/// The number, from 1, of the first line in which two differ.
int64_t firstDifferingLine(const FrozenFile& a, const FrozenFile& b);

} // namespace cupel
