#pragma once

#include "core/publish/bronze_file.h"
#include "core/silver/silver.h"

namespace cupel {

// Silver as Cupel made it, for the pipeline to merge: lines of JSON, each of a `kind`. docs/publish.md has them.

struct ConformedTable {
    /// Into Silver::tables.
    int index = 0;
    QString key;
    /// Of a landed table: the name of its file in bronze, and the catalog that it was read with.
    QString bronzeFile;
    QString catalogId;
    /// What the run is to say of it.
    QStringList notices;
    /// Its layout is not known well enough to read it, so all its records are quarantined as `not_in_catalog`.
    bool isUnreadable = false;
};

/// With no rows: only its name and columns count.
DataFile conformedColumns();

/// Gzipped. The job advances by the tables' records.
Status writeConformed(const Silver& silver, const std::vector<ConformedTable>& tables,
                      const std::vector<std::string>& places, QIODevice& out, Job& job);

/// The ids of the integer columns that have a value too long for 64 bits.
Result<QStringList> longIntegerColumns(const Silver& silver, const Job& job);

} // namespace cupel
