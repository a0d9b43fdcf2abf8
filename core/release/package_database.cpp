#include "core/base/text.h"
#include "core/expr/sqlite.h"
#include "core/gold/star/star.h"
#include "core/release/package.h"
#include "core/release/table_schema.h"
#include "core/write/files.h"

#include <set>

namespace cupel {
namespace {

/// Whether it is a whole number that a column of this type would round.
bool isTooLong(std::string_view text, std::optional<DataType> type)
{
    constexpr size_t exactDigits = 15;
    if (text.size() <= exactDigits || text.find('.') != std::string_view::npos)
        return false;
    if (type == DataType::Integer)
        return std::holds_alternative<double>(sqlNumber(text));
    consume(text, "-");
    return type == DataType::Numeric && text.find_last_not_of('0') + 1 > exactDigits;
}

/// Fills one table.
class Inserter {
public:
    /// The columns in `untyped` are declared with no type, so that a number too long for SQLite can stay text.
    Status create(sqlite3* connection, const QString& name, const TypedTable& table, const std::set<int>& untyped = {})
    {
        m_connection = connection;
        QStringList parts;
        for (const TypedColumn& column : table.columns) {
            const bool isUntyped = untyped.contains(static_cast<int>(m_types.size()));
            m_types.push_back(column.type.value_or(DataType::String));
            parts << quotedName(column.name) +
                         (isUntyped                                                                    ? ""
                          : m_types.back() == DataType::Numeric                                        ? " REAL"
                          : m_types.back() == DataType::Integer || m_types.back() == DataType::Boolean ? " INTEGER"
                                                                                                       : " TEXT");
        }
        QStringList key = table.primaryKey;
        std::ranges::transform(key, key.begin(), quotedName);
        if (!key.isEmpty())
            parts << "PRIMARY KEY (" + key.join(", ") + ')';
        for (const StarLink& link : starLinks)
            if (name == factTableName)
                parts << QString("FOREIGN KEY (%1) REFERENCES %2 (%1)").arg(link.column, link.dimension);
        CUPEL_TRY(execute(connection, "CREATE TABLE " + quotedName(name) + " (" + parts.join(", ") + ')'));
        CUPEL_ASSIGN(m_insert, prepare(connection, "INSERT INTO " + quotedName(name) + " VALUES (" +
                                                       QString("?,").repeated(std::ssize(m_types)).chopped(1) + ')'));
        return {};
    }

    Status insert(const TextColumn& cells)
    {
        for (int column = 0; column < std::ssize(m_types); ++column) {
            const std::string_view text = cells[column];
            if (text.empty())
                sqlite3_bind_null(m_insert.get(), column + 1);
            else if (m_types[column] == DataType::Boolean)
                sqlite3_bind_int(m_insert.get(), column + 1, text == "true" ? 1 : 0);
            else if (m_types[column] == DataType::Integer && !isTooLong(text, m_types[column]))
                sqlite3_bind_int64(m_insert.get(), column + 1, QByteArrayView(text).toLongLong());
            else if (m_types[column] == DataType::Numeric && !isTooLong(text, m_types[column]))
                sqlite3_bind_double(m_insert.get(), column + 1, QByteArrayView(text).toDouble());
            else
                sqlite3_bind_text64(m_insert.get(), column + 1, text.data(), text.size(), nullptr, SQLITE_UTF8);
        }
        sqlite3_step(m_insert.get());
        return sqlite3_reset(m_insert.get()) == SQLITE_OK ? Status() : lastFailure(m_connection);
    }

private:
    sqlite3* m_connection = nullptr;
    std::vector<DataType> m_types;
    Statement m_insert;
};

Status insertLines(sqlite3* connection, const QString& name, const QStringList& headings,
                   std::span<const QStringList> lines)
{
    TypedTable table;
    for (const QString& heading : headings)
        table.columns.push_back({heading});
    Inserter inserter;
    CUPEL_TRY(inserter.create(connection, name, table));
    for (const QStringList& line : lines) {
        TextColumn cells;
        for (const QString& text : line)
            cells.append(text.toStdString());
        CUPEL_TRY(inserter.insert(cells));
    }
    return {};
}

/// Returns the columns that have numbers too long for their type. If there are more than `untyped`, rows are missing.
Result<std::set<int>> insertRows(sqlite3* connection, const QString& name, const FrozenFile& file,
                                 const std::set<int>& untyped, Job& job)
{
    const TypedTable table = tableIn(file.schema);
    Inserter inserter;
    CUPEL_TRY(inserter.create(connection, name, table, untyped));
    std::set<int> found = untyped;
    CUPEL_TRY(forEachFrozenRow(file, job, [&](const TextColumn& cells) {
        for (int column = 0; column < std::ssize(table.columns); ++column)
            if (isTooLong(cells[column], table.columns[column].type))
                found.insert(column);
        return found.size() == untyped.size() ? inserter.insert(cells) : Status();
    }));
    return found;
}

Status fill(const Package& package, const QString& path, Job& job)
{
    sqlite3* opened = nullptr;
    const int code = sqlite3_open(path.toUtf8().constData(), &opened);
    const Connection connection(opened);
    CUPEL_TRY(code == SQLITE_OK ? Status() : lastFailure(opened));
    for (const char* sql :
         {"PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF", "PRAGMA cache_size = -100000", "BEGIN"})
        CUPEL_TRY(execute(opened, sql));
    CUPEL_TRY(insertLines(opened, "about", {"name", "value"}, package.about()));
    const std::vector<QStringList> columns = package.aboutColumns();
    CUPEL_TRY(insertLines(opened, "about_columns", columns.front(), std::span(columns).subspan(1)));
    for (const auto& [name, file] : package.typedFiles()) {
        CUPEL_ASSIGN(const std::set<int> untyped, insertRows(opened, name, *file, {}, job));
        if (untyped.empty())
            continue;
        CUPEL_TRY(execute(opened, "DROP TABLE " + quotedName(name)));
        CUPEL_TRY(insertRows(opened, name, *file, untyped, job));
    }
    return execute(opened, "COMMIT");
}

} // namespace

Status writePackageDatabase(const Package& package, QIODevice& out, Job& job)
{
    return writeByPath(out, [&](const QString& path) -> Status {
        const Status filled = fill(package, path, job);
        CUPEL_TRY(job.failIfCancelled());
        if (!filled)
            return fail(tr("The database could not be written: %1.").arg(filled.error().cause),
                        tr("Check that the temporary folder has room. A table has at most 2,000 columns; a data "
                           "package has no such limit."));
        return {};
    });
}

} // namespace cupel
