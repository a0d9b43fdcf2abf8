#include "core/query/query.h"

#include "core/base/time_limit.h"
#include "core/expr/sqlite.h"
#include "core/gold/listings/listings.h"
#include "core/query/virtual_table.h"

namespace cupel {
namespace {

constexpr int64_t mostBytes = 1'000'000'000;
constexpr int longestValue = 100'000'000;

/// SQLite has one limit for the whole process, so it holds only while a query runs, on top of what was in use.
class HeapLimit {
public:
    HeapLimit()
    {
        const std::lock_guard lock(s_mutex);
        if (s_queries++ > 0)
            return;
        s_soft = sqlite3_soft_heap_limit64(-1);
        s_hard = sqlite3_hard_heap_limit64(sqlite3_memory_used() + mostBytes);
    }
    ~HeapLimit()
    {
        const std::lock_guard lock(s_mutex);
        if (--s_queries > 0)
            return;
        sqlite3_hard_heap_limit64(s_hard);
        sqlite3_soft_heap_limit64(s_soft);
    }
    Q_DISABLE_COPY_MOVE(HeapLimit)

private:
    static inline std::mutex s_mutex;
    static inline int s_queries = 0;
    static inline int64_t s_soft = 0;
    static inline int64_t s_hard = 0;
};

class Answer : public Listing {
public:
    QStringList names;
    std::vector<TextColumn> values;

    TypedColumns columns() const override { return columnsNamed(names, std::nullopt); }
    int64_t rowCount() const override { return static_cast<int64_t>(values.front().size()); }
    Result<TextColumn> read(Rows rows, int column) const override
    {
        TextColumn cells;
        for (const int64_t row : rows)
            cells.append(values[column].cell(row));
        return cells;
    }
};

int authorize(void* /*unused*/, int action, const char* /*first*/, const char* second, const char* /*database*/,
              const char* /*trigger*/)
{
    if (action == SQLITE_READ && qstrcmp(second, unnamedColumns) == 0)
        return SQLITE_DENY;
    const bool loadsCode = action == SQLITE_FUNCTION && (sqlite3_stricmp(second, "load_extension") == 0 ||
                                                         sqlite3_stricmp(second, "fts3_tokenizer") == 0);
    return loadsCode || action == SQLITE_ATTACH || action == SQLITE_PRAGMA ? SQLITE_DENY : SQLITE_OK;
}

Failure readOnly()
{
    return fail(tr("Only one query that reads can run here."),
                tr("Write a single SELECT. To change the catalog, use the window or load."));
}

Failure failureOf(sqlite3* connection, const QByteArray& sql, const Tables& tables)
{
    if (sqlite3_errcode(connection) == SQLITE_NOMEM)
        return fail(tr("The query needs more than 1 GB of memory, which is the limit."),
                    tr("Check its joins, and that any recursion ends."));
    if (sqlite3_errcode(connection) == SQLITE_TOOBIG)
        return fail(tr("The query makes a value of more than 100 MB, which is the limit."), tr("Ask for less."));
    const QString cause = QString::fromUtf8(sqlite3_errmsg(connection));
    if (cause.contains(unnamedColumns))
        return fail(tr("The query asks for all of a table's columns, and SQL takes at most %1 at once.")
                        .arg(grouped(sqlite3_limit(connection, SQLITE_LIMIT_COLUMN, -1))),
                    tr("Name the columns in place of *, or export the table."));
    if (sqlite3_errcode(connection) == SQLITE_AUTH)
        return readOnly();
    const int offset = sqlite3_error_offset(connection);
    const QString before = QString::fromUtf8(sql.left(offset));
    return fail(
        cause.endsWith('.') ? cause : cause + '.',
        cause.startsWith("no such table")
            ? tr("The tables are: %1.")
                  .arg(allTableNames(tables.snapshot()->catalog(), tables.snapshot()->silver->dataset).join(", "))
            : QString(),
        {},
        offset < 0
            ? QString()
            : tr("line %1, character %2").arg(before.count('\n') + 1).arg(before.size() - before.lastIndexOf('\n')));
}

Result<ListingPtr> answer(sqlite3* connection, const QByteArray& sql, const Tables& tables)
{
    std::vector<Statement> statements;
    for (const char* rest = sql.constData(); *rest != '\0';) {
        sqlite3_stmt* prepared = nullptr;
        if (sqlite3_prepare_v2(connection, rest, -1, &prepared, &rest) != SQLITE_OK)
            return statements.empty() ? failureOf(connection, sql, tables) : readOnly();
        if (prepared)
            statements.emplace_back(prepared);
    }
    sqlite3_stmt* statement = statements.size() == 1 ? statements.front().get() : nullptr;
    if (!statement || !sqlite3_stmt_readonly(statement) || sqlite3_column_count(statement) == 0)
        return readOnly();

    auto found = std::make_shared<Answer>();
    for (int column = 0; column < sqlite3_column_count(statement); ++column)
        found->names << QString::fromUtf8(sqlite3_column_name(statement, column));
    found->values.resize(found->names.size());
    int code = SQLITE_OK;
    std::string buffer;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        size_t bytes = 0;
        for (int column = 0; column < found->names.size(); ++column) {
            found->values[column].append(cellOf(sqlite3_column_value(statement, column), buffer));
            bytes += found->values[column].bytes().size() + 4 * found->values[column].size();
            if (bytes > mostBytes)
                return fail(tr("The answer is larger than 1 GB, which is the limit."),
                            tr("Ask for fewer rows or columns, or export the table."));
        }
    }
    if (code != SQLITE_DONE)
        return failureOf(connection, sql, tables);
    return found;
}

} // namespace

Result<ListingPtr> runQuery(Tables& tables, const QString& sql)
{
    const Silver& silver = *tables.snapshot()->silver;
    std::map<QString, std::function<Result<SqlTable>()>> openers;
    for (const QString& name : allTableNames(*silver.bronze->catalog, silver.dataset))
        openers[name] = [&, name] {
            return tables.named(name == "gold" ? "gold_typed" : name).map([&](const TypedTable& table) {
                return sqlTable(silver, name, table);
            });
        };
    for (const Dataset& dataset : silver.bronze->catalog->all<Dataset>())
        openers.try_emplace(goldNameOf(dataset.name).toLower(), [&] {
            return tables.sibling(dataset.name).map([](const SnapshotPtr& other) {
                return sqlTable(*other->silver, "gold", typedGoldTable(other->gold));
            });
        });
    tables.job().begin(0);
    CUPEL_ASSIGN(const Connection connection, openScratchDatabase(longestValue));
    const int mostColumns = sqlite3_limit(connection.get(), SQLITE_LIMIT_COLUMN, -1);
    for (auto& [name, open] : openers) {
        open = [whole = open, &sql, mostColumns] {
            return whole().and_then([&](SqlTable table) { return narrowed(std::move(table), sql, mostColumns); });
        };
        CUPEL_TRY(addVirtualTable(connection.get(), name, open) ? Status() : lastFailure(connection.get()));
    }
    sqlite3_set_authorizer(connection.get(), authorize, nullptr);
    const HeapLimit heapLimit;
    TimeLimit limit(tr("The query"), tables.job());
    sqlite3_progress_handler(
        connection.get(), 100, [](void* own) { return static_cast<TimeLimit*>(own)->failIfOver() ? 0 : 1; }, &limit);
    Result<ListingPtr> found = answer(connection.get(), sql.toUtf8(), tables);
    CUPEL_TRY(found ? Status() : limit.failIfOver());
    return found;
}

Result<ListingPtr> runQuery(Project& project, const QString& dataset, const QString& sql, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(dataset, job));
    Tables tables(project, snapshot, job);
    return runQuery(tables, sql);
}

} // namespace cupel
