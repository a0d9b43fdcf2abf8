#include "core/release/database_target.h"

#include "core/base/text.h"
#include "core/gold/star/star.h"
#include "core/release/package.h"
#include "core/release/table_schema.h"
#include <QScopeGuard>
#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace cupel {

namespace {

const QString registryName = QStringLiteral("cupel_tables");

struct TargetTable {
    QString name;
    const FrozenFile* file = nullptr;
    TypedTable typed;
    /// What stands between the brackets of its CREATE TABLE.
    QString definition;
    /// It is there, just as it would be made, so its rows alone are replaced and its views and grants stay.
    bool isKept = false;
    bool exists = false;
};

class DatabaseWriter {
public:
    DatabaseWriter(QSqlDatabase& database, const DatabaseTarget& target)
        : m_database(database), m_target(target),
          m_isSqlServer(database.driver()->dbmsType() == QSqlDriver::MSSqlServer),
          m_isPostgreSql(database.driver()->dbmsType() == QSqlDriver::PostgreSQL)
    {
    }

    Status write(const Package& package, Job& job)
    {
        std::vector<TargetTable> tables;
        for (const auto& [name, file] : package.typedFiles())
            tables.push_back({name, file, tableIn(file->schema)});
        // Those that refer to others come last.
        std::ranges::stable_partition(tables, [](const TargetTable& table) { return table.name != factTableName; });
        if (!exists(registryName))
            CUPEL_TRY(run(QString("CREATE TABLE %1 (table_name VARCHAR(64) PRIMARY KEY, definition %2, fingerprint %2, "
                                  "release_name %2, written_at %2)")
                              .arg(qualified(registryName), textType())));
        for (TargetTable& table : tables) {
            CUPEL_ASSIGN(table.definition, definitionOf(table, tables));
            CUPEL_TRY(inspect(table));
        }
        const bool remakesDimension = std::ranges::any_of(
            tables, [](const TargetTable& table) { return table.name.startsWith("dim_") && !table.isKept; });
        for (auto table = tables.rbegin(); table != tables.rend(); ++table) {
            table->isKept &= !(remakesDimension && table->name == factTableName);
            CUPEL_TRY(table->exists ? run((table->isKept ? "DELETE FROM " : "DROP TABLE ") + qualified(table->name))
                                    : Status());
        }
        for (const TargetTable& table : tables) {
            CUPEL_TRY(table.isKept ? Status()
                                   : run("CREATE TABLE " + qualified(table.name) + " (" + table.definition + ')'));
            CUPEL_TRY(insertRows(table, job));
            CUPEL_ASSIGN(const QString fingerprint, fingerprintOf(table.name));
            CUPEL_TRY(run("DELETE FROM " + qualified(registryName) + " WHERE table_name = ?", {table.name}));
            CUPEL_TRY(run("INSERT INTO " + qualified(registryName) + " VALUES (?, ?, ?, ?, ?)",
                          {table.name, table.definition, fingerprint,
                           package.release.name.isEmpty() ? "draft" : package.release.name, currentTime()}));
        }
        return {};
    }

private:
    /// Qt's own quoting takes a name with a point for two names.
    static QString quoted(QString name) { return '"' + name.replace('"', "\"\"") + '"'; }
    QString qualified(const QString& name) const
    {
        return (m_target.schema.isEmpty() ? QString() : quoted(m_target.schema) + '.') + quoted(name);
    }
    QString textType() const { return m_isSqlServer ? "NVARCHAR(MAX)" : "TEXT"; }

    static Failure refusal(const QSqlError& error)
    {
        return fail(tr("The database refused: %1").arg(error.databaseText().simplified()),
                    tr("Nothing there was changed."));
    }

    Result<QSqlQuery> ask(const QString& sql, const QVariantList& values = {}) const
    {
        QSqlQuery query(m_database);
        if (!values.isEmpty() && !query.prepare(sql))
            return refusal(query.lastError());
        for (const QVariant& value : values)
            query.addBindValue(value);
        if (!(values.isEmpty() ? query.exec(sql) : query.exec()))
            return refusal(query.lastError());
        return query;
    }

    Status run(const QString& sql, const QVariantList& values = {}) const
    {
        return ask(sql, values).map([](const QSqlQuery&) {});
    }

    bool exists(const QString& name) const
    {
        if (!m_isPostgreSql && !m_isSqlServer)
            return m_database.tables(QSql::AllTables).contains(name, Qt::CaseInsensitive);
        Result<QSqlQuery> found =
            ask(m_isSqlServer ? "SELECT OBJECT_ID(?)" : "SELECT to_regclass(CAST(? AS text))", {qualified(name)});
        return found && found->next() && !found->value(0).isNull();
    }

    /// It tells a table that Cupel made from one that has since taken its name, or that has been given more columns.
    Result<QString> fingerprintOf(const QString& name) const
    {
        CUPEL_ASSIGN(const QSqlQuery empty, ask("SELECT * FROM " + qualified(name) + " WHERE 0 = 1"));
        QStringList parts;
        for (int column = 0; column < empty.record().count(); ++column)
            parts << empty.record().fieldName(column);
        if (m_isPostgreSql) {
            CUPEL_ASSIGN(QSqlQuery comment,
                         ask("SELECT obj_description(to_regclass(CAST(? AS text)), 'pg_class')", {qualified(name)}));
            parts << (comment.next() ? comment.value(0).toString() : QString());
        }
        return parts.join('\n');
    }

    Status inspect(TargetTable& table) const
    {
        table.exists = exists(table.name);
        if (!table.exists)
            return {};
        CUPEL_ASSIGN(const QString fingerprint, fingerprintOf(table.name));
        CUPEL_ASSIGN(QSqlQuery known,
                     ask("SELECT definition, fingerprint FROM " + qualified(registryName) + " WHERE table_name = ?",
                         {table.name}));
        const QString definition = known.next() ? known.value(0).toString() : QString();
        if (definition.isEmpty() || known.value(1).toString() != fingerprint)
            return fail(tr("The database has a table %1 that Cupel did not make, or that has been altered since.")
                            .arg(inQuotes(table.name)),
                        tr("Nothing there was changed. Write to another schema, or rename that table."));
        table.isKept = definition == table.definition;
        return {};
    }

    QString typeOf(DataType type, bool isKey) const
    {
        switch (type) {
        case DataType::Integer:
            return isKey ? "BIGINT" : m_isPostgreSql ? "NUMERIC" : "NUMERIC(38)";
        case DataType::Numeric:
        case DataType::Duration:
            return m_isPostgreSql ? "NUMERIC" : "DOUBLE PRECISION";
        case DataType::Boolean:
            return m_isSqlServer ? "BIT" : "BOOLEAN";
        case DataType::Date:
            return "DATE";
        case DataType::Timestamp:
            return m_isSqlServer ? "DATETIME2" : "TIMESTAMP";
        default:
            return m_isSqlServer && isKey ? "NVARCHAR(200)" : textType();
        }
    }

    Result<QString> definitionOf(const TargetTable& table, const std::vector<TargetTable>& all) const
    {
        constexpr int longestName = 63;
        QStringList parts;
        for (const TypedColumn& column : table.typed.columns) {
            if (m_isPostgreSql && column.name.toUtf8().size() > longestName)
                return fail(tr("PostgreSQL would cut the name %1 short.").arg(inQuotes(column.name)),
                            tr("Give the column a name of up to %1 bytes.").arg(longestName));
            const bool isLink =
                column.name.endsWith("_key") && (table.name == factTableName || table.name.startsWith("dim_"));
            const bool isKey = column.type == DataType::Integer ? isLink : table.typed.primaryKey.contains(column.name);
            parts << quoted(column.name) + ' ' + typeOf(column.type.value_or(DataType::String), isKey);
        }
        QStringList key = table.typed.primaryKey;
        std::ranges::transform(key, key.begin(), quoted);
        if (!key.isEmpty())
            parts << "PRIMARY KEY (" + key.join(", ") + ')';
        for (const StarLink& link : starLinks)
            if (table.name == factTableName && std::ranges::count(all, QString(link.dimension), &TargetTable::name) > 0)
                parts << QString("FOREIGN KEY (%1) REFERENCES %2 (%1)")
                             .arg(quoted(link.column), qualified(link.dimension));
        return parts.join(", ");
    }

    /// Values go as text, so that no digit is lost on the way, and the database casts them.
    Status insertRows(const TargetTable& table, Job& job) const
    {
        constexpr qsizetype valuesAtOnce = 2000;
        const TypedColumns& columns = table.typed.columns;
        if (m_isPostgreSql && !table.isKept)
            CUPEL_TRY(
                run("COMMENT ON TABLE " + qualified(table.name) + " IS 'Written by Cupel, which replaces its rows.'"));
        QStringList places;
        for (const TypedColumn& column : columns)
            places << (column.type == DataType::String
                           ? "?"
                           : "CAST(? AS " + typeOf(column.type.value_or(DataType::String), false) + ')');
        const QString row = '(' + places.join(',') + "),";
        QVariantList values;
        const auto flush = [&] {
            const QVariantList some = std::exchange(values, {});
            return some.isEmpty() ? Status()
                                  : run("INSERT INTO " + qualified(table.name) + " VALUES " +
                                            row.repeated(some.size() / places.size()).chopped(1),
                                        some);
        };
        CUPEL_TRY(forEachFrozenRow(*table.file, job, [&](const TextColumn& cells) {
            for (size_t column = 0; column < columns.size(); ++column) {
                const QString text = toQString(cells[column]);
                values << (text.isEmpty()                                ? QVariant(QMetaType::fromType<QString>())
                           : columns[column].type == DataType::Timestamp ? QString(text).remove('Z')
                                                                         : text);
            }
            return values.size() + places.size() > std::min(valuesAtOnce, places.size() * 1000) ? flush() : Status();
        }));
        return flush();
    }

    QSqlDatabase& m_database;
    const DatabaseTarget& m_target;
    bool m_isSqlServer;
    bool m_isPostgreSql;
};

} // namespace

Status writeToDatabase(const Package& package, const DatabaseTarget& target, Job& job)
{
    const bool isOdbc = target.driver == DatabaseTarget::Driver::Odbc;
    const char* driver = isOdbc ? "QODBC" : "QPSQL";
    if (!QSqlDatabase::isDriverAvailable(driver))
        return fail(tr("Qt's driver for this kind of database is not installed."),
                    tr("On Debian, install %1.").arg(isOdbc ? "libqt6sql6-odbc" : "libqt6sql6-psql"));
    const QString connection = QUuid::createUuid().toString();
    const auto removal = qScopeGuard([&] { QSqlDatabase::removeDatabase(connection); });
    QSqlDatabase database = QSqlDatabase::addDatabase(driver, connection);
    database.setHostName(target.host);
    database.setPort(target.port > 0 ? target.port : -1);
    database.setDatabaseName(target.database);
    database.setConnectOptions(isOdbc ? "SQL_ATTR_LOGIN_TIMEOUT=15" : "connect_timeout=15");
    if (!database.open(target.user, target.password))
        return fail(tr("Cupel cannot connect: %1").arg(database.lastError().databaseText().simplified()),
                    tr("Check the server, the database, the user and the password."));
    const QSqlDriver::DbmsType kind = database.driver()->dbmsType();
    if (kind == QSqlDriver::MySqlServer || kind == QSqlDriver::Oracle || !database.transaction())
        return fail(
            tr("This database cannot take back the making of a table, so a failure would leave it half written."),
            tr("Export a data package, and load its CSV files there."));
    Status written = DatabaseWriter(database, target).write(package, job);
    if (written && !database.commit())
        written = fail(tr("The database refused: %1").arg(database.lastError().databaseText().simplified()),
                       tr("Check what it now holds."));
    if (!written)
        database.rollback();
    return written;
}

} // namespace cupel
