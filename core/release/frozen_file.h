#pragma once

#include "core/engine/project.h"
#include "core/listing/typed_table.h"
#include "core/store/pieces.h"
#include "core/store/sha256.h"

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

/// The hash of a table's first rows, as freeze() writes them.
struct HashedRows {
    Sha256 hash;
    /// -1 before the header.
    int64_t count = -1;

    /// The listing must start with those rows.
    Status addRestOf(const ListingPtr& listing, Job& job);
};

/// The hash and the size of the text of some pieces.
struct HashedPieces {
    /// As a release lists them, with a space after each.
    QString list;

    Pieces pieces;
    Sha256 hash;
    int64_t size = 0;
};

Result<FrozenFile> freeze(const QString& name, const TypedTable& table, Job& job, PieceCutter cutter = {});
Status insertFrozenFile(Database& database, const QString& release, const FrozenFile& file);

/// In the order in which they were frozen.
Result<QStringList> frozenTableNames(Project& project, const QString& release);
/// Its hashes are checked first, so damage gives an error and no bytes.
Result<FrozenFile> loadFrozenFile(Project& project, const QString& release, const QString& table);
/// The same, but if it starts with the `known` pieces, those are not read again. They become all of its own but the
/// last, which the next release is likely to have too.
Result<FrozenFile> loadFrozenFile(Project& project, const QString& release, const QString& table, HashedPieces& known);

Status writeFrozenFile(const FrozenFile& file, QIODevice& out);
/// Calls `visit` with the cells of each row after the header, as they were before they became CSV.
Status forEachFrozenRow(const FrozenFile& file, Job& job, const std::function<Status(const TextColumn&)>& visit);

/// The number, from 1, of the first line in which two differ.
int64_t firstDifferingLine(const FrozenFile& a, const FrozenFile& b);

} // namespace cupel
