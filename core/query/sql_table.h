#pragma once

#include "core/listing/typed_table.h"
#include "core/silver/silver.h"

namespace cupel {

/// How SQL sees a listing's cells. An empty one is NULL.
struct SqlColumn {
    enum class Kind : uint8_t {
        Text,
        /// A number where the listing says that it is one.
        Any,
        Boolean,
        // The three parts of a value as it was reported. A non-detect has a limit, and no measurement.
        Measurement,
        Qualifier,
        Limit,
    };

    QString name;
    Kind kind = Kind::Text;
    int source = 0;
    /// The listing's column that says if the cell is only a limit, or -1.
    int qualifiedBy = -1;
};

struct SqlTable {
    ListingPtr listing;
    std::vector<SqlColumn> columns;
};

SqlTable sqlTable(const Silver& silver, const QString& name, const TypedTable& table);

/// Stands for the columns that narrowed() took out. A query that reads it, as `*` does, must be refused.
constexpr const char* unnamedColumns = "\x01unnamed columns";

/// The table as it is, if it has at most `mostColumns`; otherwise with only the columns whose names are in `sql`.
Result<SqlTable> narrowed(SqlTable table, const QString& sql, int mostColumns);

// For TableKind::adaptForSql.
void seeAllAsText(const Silver& silver, SqlTable& table);
/// For a table that starts with the canonical columns, as they were reported.
void addQualifiersAndLimits(const Silver& silver, SqlTable& table);
/// For a table with the columns `value` and `qualifier`.
void hideLimitsInValue(const Silver& silver, SqlTable& table);

} // namespace cupel
