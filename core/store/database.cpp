#include "core/store/database.h"

#include "core/base/text.h"

#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace cupel {
namespace {

enum SqliteCode {
    Busy = 5,
    ReadOnly = 8,
    InputOutput = 10,
    Corrupt = 11,
    Full = 13,
    CannotOpen = 14,
    NotADatabase = 26
};

} // namespace

Database::Database(QString path) : m_path(std::move(path)), m_connection(QUuid::createUuid().toString()) {}

Database::~Database()
{
    m_statements.clear();
    QSqlDatabase::removeDatabase(m_connection);
}

Status Database::open()
{
    if (!QSqlDatabase::isDriverAvailable("QSQLITE"))
        return fail(tr("Qt's SQLite driver is not installed."), tr("On Debian, install libqt6sql6-sqlite."));
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", m_connection);
    // An absolute path, because SQLite gives names such as ":memory:" a meaning of their own.
    database.setDatabaseName(QFileInfo(m_path).absoluteFilePath());
    database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=15000");
    if (!database.open())
        return failure(database.lastError());
    return {};
}

Status Database::run(const QString& sql, const QVariantList& arguments)
{
    return query(sql, arguments, [](const QSqlQuery&) {});
}

Status Database::each(const QString& sql, const QVariantList& arguments,
                      const std::function<void(const QVariantList&)>& visit)
{
    QVariantList values;
    return query(sql, arguments, [&](const QSqlQuery& row) {
        if (values.isEmpty())
            values.resize(row.record().count());
        for (int column = 0; QVariant & value : values)
            value = row.value(column++);
        visit(values);
    });
}

Result<std::vector<Row>> Database::rows(const QString& sql, const QVariantList& arguments)
{
    std::vector<Row> rows;
    QSqlRecord names;
    CUPEL_TRY(query(sql, arguments, [&](const QSqlQuery& found) {
        if (names.isEmpty())
            names = found.record();
        Row& row = rows.emplace_back();
        for (int column = 0; column < names.count(); ++column)
            row[names.fieldName(column)] = found.value(column);
    }));
    return rows;
}

Result<QVariant> Database::value(const QString& sql, const QVariantList& arguments)
{
    std::optional<QVariant> first;
    CUPEL_TRY(query(sql, arguments, [&](const QSqlQuery& row) { first = first.value_or(row.value(0)); }));
    return first.value_or(QVariant());
}

Status Database::transaction(bool isWrite, const std::function<Status()>& work)
{
    if (m_isInTransaction)
        return work();
    CUPEL_TRY(run(isWrite ? "BEGIN IMMEDIATE" : "BEGIN"));
    m_isInTransaction = true;
    Status outcome = work();
    m_isInTransaction = false;
    if (outcome)
        outcome = run("COMMIT");
    // After some errors SQLite has rolled back already, so a failure here says nothing new.
    if (!outcome)
        std::ignore = run("ROLLBACK");
    return outcome;
}

Status Database::query(const QString& sql, const QVariantList& arguments,
                       const std::function<void(const QSqlQuery&)>& visit)
{
    std::unique_ptr<QSqlQuery>& statement = m_statements[sql];
    if (!statement) {
        auto prepared = std::make_unique<QSqlQuery>(QSqlDatabase::database(m_connection, false));
        prepared->setForwardOnly(true);
        if (!prepared->prepare(sql))
            return failure(prepared->lastError());
        statement = std::move(prepared);
    }
    for (int i = 0; i < arguments.size(); ++i)
        statement->bindValue(i, arguments[i]);
    if (statement->exec())
        while (statement->next())
            visit(*statement);
    const QSqlError error = statement->lastError();
    statement->finish();
    if (error.isValid())
        return failure(error);
    return {};
}

Failure Database::failure(const QSqlError& error) const
{
    if (!QFileInfo::exists(m_path))
        return fail(
            tr("The project is no longer there: it was moved or deleted, or its drive has gone."),
            tr("Bring it back and try again, or open it where it is now. All that was done until then is in it."),
            m_path);
    switch (error.nativeErrorCode().toInt() & 0xff) {
    case Busy:
        return fail(tr("Another program is holding the project."), tr("Close it and try again."), m_path);
    case ReadOnly:
    case CannotOpen:
        return fail(tr("The project cannot be opened for this (%1).").arg(error.databaseText()),
                    tr("Check that you may read and write both the file and its folder."), m_path);
    case InputOutput:
        return fail(tr("The drive reported an error."), tr("Check that it is connected and has room."), m_path);
    case Corrupt:
        return fail(tr("The project file is damaged."), tr("Restore it from a copy."), m_path);
    case Full:
        return fail(tr("The drive is full."), tr("Make room and try again."), m_path);
    case NotADatabase:
        return fail(tr("This is not a Cupel project."), tr("Choose a .cupel file, or create one."), m_path);
    default:
        return fail(tr("The project file could not be used (%1).").arg(error.databaseText()),
                    tr("If another program has changed it, restore it from a copy."), m_path);
    }
}

} // namespace cupel
