#pragma once

#include "core/bronze/bronze.h"
#include "core/publish/data_file.h"

class QIODevice;

// Bronze as the pipeline reads it: a line of JSON for each cell. docs/publish.md has its columns.
namespace cupel {

/// A table, with all that its lines say of it.
struct PublishedTable {
    const ChunkStore* store = nullptr;
    TablePtr table;
    /// It changes whenever the lines would.
    QString key;
    QString vendor;
    QString fileName;
    QString receivedAt;
    QString sha256;
    /// It is in no project, so its lines also say how it spells its values.
    bool isLanded = false;
};

PublishedTable publishedTable(const Bronze& bronze, int index);
/// Sixteen hexadecimal digits.
QString keyOfParts(const QStringList& parts);

/// Its folder under `bronze`, `conformed` and `originals`, by vendor and date received.
QString partitionOf(const PublishedTable& table);

/// What a table states of an attribute's unit apart from its name.
Result<QString> headingOf(const ChunkStore& store, const Table& table, int attribute);

Status writeBronze(const PublishedTable& table, bool isGzipped, QIODevice& out, Job& job);

} // namespace cupel
