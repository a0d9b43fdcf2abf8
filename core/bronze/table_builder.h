#pragma once

#include "core/bronze/table.h"

namespace cupel {

/// Finds the records and attributes that `layout` gives. Fails if it names attributes that are not there.
Result<TablePtr> buildTable(const ChunkStore& store, const GridPtr& grid, const Layout& layout, const QString& fileName,
                            std::string digest = {});

/// How the table was found, in a sentence: "52 records of 8 attributes; header in row 4; left out: row 57".
QString describeTable(const Table& table);

/// Whether the table is laid out as an ordinary one while its names suggest one result per row.
bool looksLong(const Table& table);

} // namespace cupel
