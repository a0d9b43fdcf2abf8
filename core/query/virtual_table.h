#pragma once

#include "core/query/sql_table.h"

struct sqlite3;

namespace cupel {

/// Makes a table known to SQLite under this name. `open` is called only if a query names it, and must outlive the
/// connection.
bool addVirtualTable(sqlite3* connection, const QString& name, std::function<Result<SqlTable>()>& open);

} // namespace cupel
