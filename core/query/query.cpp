#include "core/query/query.h"

#include "core/advise/tables.h"
#include "core/base/arithmetic.h"
#include "core/query/virtual_table.h"

#include <cmath>
#include <list>
#include <sqlite3.h>

namespace cupel {
namespace {

constexpr int64_t mostBytes = 1'000'000'000;
constexpr int longestValue = 100'000'000;

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

class Answer : public Listing {
public:
    QStringList names;
    std::vector<TextColumn> columns;

    QStringList headings() const override { return names; }
    int64_t rowCount() const override { return static_cast<int64_t>(columns.front().size()); }
    Result<TextColumn> read(Rows rows, int column) const override
    {
        TextColumn cells;
        for (const int64_t row : rows)
            cells.append(columns[column].cell(row));
        return cells;
    }
};

int authorize(void* /*unused*/, int action, const char* /*first*/, const char* second, const char* /*database*/,
              const char* /*trigger*/)
{
    const bool loadsCode = action == SQLITE_FUNCTION && (sqlite3_stricmp(second, "load_extension") == 0 ||
                                                         sqlite3_stricmp(second, "fts3_tokenizer") == 0);
    return loadsCode || action == SQLITE_ATTACH || action == SQLITE_PRAGMA ? SQLITE_DENY : SQLITE_OK;
}

Failure readOnly()
{
    return fail(tr("Only one query that reads can run here."),
                tr("Write a single SELECT. To change the catalog, use the window or load."));
}

Failure failureOf(sqlite3* connection, const QByteArray& sql, const Job& job)
{
    if (const Status running = job.check(); !running)
        return Failure(running.error());
    if (sqlite3_errcode(connection) == SQLITE_AUTH)
        return readOnly();
    const QString cause = QString::fromUtf8(sqlite3_errmsg(connection));
    const int offset = sqlite3_error_offset(connection);
    const QString before = QString::fromUtf8(sql.left(offset));
    return fail(
        cause + '.',
        cause.startsWith("no such table") ? tr("The tables are: %1.").arg(allTableNames().join(", ")) : QString(), {},
        offset < 0
            ? QString()
            : tr("line %1, character %2").arg(before.count('\n') + 1).arg(before.size() - before.lastIndexOf('\n')));
}

/// Fifteen digits are all that REAL is sure of, so 0.1 + 0.2 is written 0.3.
void appendValue(TextColumn& cells, sqlite3_stmt* statement, int column)
{
    const int type = sqlite3_column_type(statement, column);
    if (const double number = type == SQLITE_FLOAT ? sqlite3_column_double(statement, column) : NAN;
        std::isfinite(number)) {
        cells.append({decimalOf(number, 15), true});
        return;
    }
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
    const QByteArray text = QByteArray::fromRawData(bytes, sqlite3_column_bytes(statement, column));
    cells.append({(type == SQLITE_BLOB ? text.toHex() : text).toStdString(), type == SQLITE_INTEGER});
}

Result<ListingPtr> answer(sqlite3* connection, const QByteArray& sql, const Job& job)
{
    std::vector<Statement> statements;
    for (const char* rest = sql.constData(); *rest != '\0';) {
        sqlite3_stmt* prepared = nullptr;
        if (sqlite3_prepare_v2(connection, rest, -1, &prepared, &rest) != SQLITE_OK)
            return statements.empty() ? failureOf(connection, sql, job) : readOnly();
        if (prepared)
            statements.emplace_back(prepared, sqlite3_finalize);
    }
    sqlite3_stmt* statement = statements.size() == 1 ? statements.front().get() : nullptr;
    if (!statement || !sqlite3_stmt_readonly(statement) || sqlite3_column_count(statement) == 0)
        return readOnly();

    auto found = std::make_shared<Answer>();
    for (int column = 0; column < sqlite3_column_count(statement); ++column)
        found->names << QString::fromUtf8(sqlite3_column_name(statement, column));
    found->columns.resize(found->names.size());
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        size_t bytes = 0;
        for (int column = 0; column < found->names.size(); ++column) {
            appendValue(found->columns[column], statement, column);
            bytes += found->columns[column].bytes().size() + 4 * found->columns[column].size();
        }
        if (bytes > mostBytes)
            return fail(tr("The answer is larger than 1 GB, which is the limit."),
                        tr("Ask for fewer rows or columns, or export the table."));
    }
    if (code != SQLITE_DONE)
        return failureOf(connection, sql, job);
    return found;
}

} // namespace

Result<ListingPtr> runQuery(Project& project, const QString& dataset, const QString& sql, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(dataset, job));
    job.begin(0);
    std::list<std::function<Result<SqlTable>()>> openers;
    sqlite3* opened = nullptr;
    bool isReady = sqlite3_open(":memory:", &opened) == SQLITE_OK;
    const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection(opened, sqlite3_close);
    for (const QString& name : allTableNames())
        isReady = isReady && addVirtualTable(opened, name, openers.emplace_back([&, name] {
                      return sqlTable(project, snapshot, name, job);
                  }));
    if (!isReady)
        return fail(tr("SQLite could not start."), tr("Close other programs to free memory."));

    // Otherwise a misspelled "column" would be taken for text.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, longestValue);
    sqlite3_set_authorizer(opened, authorize, nullptr);
    sqlite3_progress_handler(
        opened, 1000, [](void* running) { return static_cast<Job*>(running)->isCancelled() ? 1 : 0; }, &job);
    return answer(opened, sql.toUtf8(), job);
}

} // namespace cupel
