#pragma once

#include "core/base/result.h"
#include "core/base/text_column.h"

#include <memory>
#include <sqlite3.h>
#include <variant>

namespace cupel {

// What row expressions, queries and the SQLite export share of SQLite's own interface.

struct SqliteCloser {
    void operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
};
using Connection = std::unique_ptr<sqlite3, SqliteCloser>;
using Statement = std::unique_ptr<sqlite3_stmt, SqliteCloser>;

/// In memory, for one thread, with Cupel's functions and with no way to attach a file.
Result<Connection> openScratchDatabase(int longestValue);

/// The first statement of `sql`. An error has SQLite's words as its cause.
Result<Statement> prepare(sqlite3* connection, const QString& sql);
Status execute(sqlite3* connection, const QString& sql);
Failure lastFailure(sqlite3* connection);

QString quotedName(const QString& name);

/// A plain decimal as REAL, so that 7 / 2 is 3.5; but a whole number that REAL would round stays whole.
std::variant<int64_t, double> sqlNumber(std::string_view digits);

/// Fifteen digits are all that REAL is sure of, so 0.1 + 0.2 gives 0.3. The text is in `buffer`.
CellText cellOf(sqlite3_value* value, std::string& buffer);

} // namespace cupel
