#include "core/expr/sqlite.h"

#include "core/base/arithmetic.h"
#include "core/base/per_thread.h"
#include "core/base/text.h"

#include <QDateTime>
#include <QTimeZone>
#include <cmath>

namespace cupel {
namespace {

QByteArray bytesOf(sqlite3_value* value)
{
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return {text, sqlite3_value_bytes(value)};
}

/// in_zone(time, 'Europe/Berlin'): what the clocks there showed.
void inZone(sqlite3_context* context, int /*count*/, sqlite3_value** arguments)
{
    const QString text = bytesOf(arguments[0]);
    const QByteArray name = bytesOf(arguments[1]);
    if (text.isEmpty() || name.isEmpty())
        return;
    auto& last = perThread([] { return std::pair<QByteArray, QTimeZone>(); });
    if (last.first != name)
        last = {name, QTimeZone::isTimeZoneIdAvailable(name) ? QTimeZone(name) : QTimeZone()};
    const QDateTime time = QDateTime::fromString(text, Qt::ISODateWithMs);
    QString refusal;
    if (!last.second.isValid())
        refusal = tr("%1 is not a time zone such as Europe/Berlin").arg(inQuotes(name));
    else if (!time.isValid() || time.timeSpec() == Qt::LocalTime)
        refusal = tr("%1 is not a time with a zone, which needs the vendor's time zone").arg(inQuotes(text));
    if (!refusal.isEmpty())
        return sqlite3_result_error(context, refusal.toUtf8().constData(), -1);
    const QString local = time.toTimeZone(last.second)
                              .toString(time.time().msec() == 0 ? u"yyyy-MM-ddTHH:mm:ss" : u"yyyy-MM-ddTHH:mm:ss.zzz");
    sqlite3_result_text(context, sqlite3_mprintf("%s", local.toUtf8().constData()), -1, sqlite3_free);
}

} // namespace

Result<Connection> openScratchDatabase(int longestValue)
{
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    Connection connection(opened);
    if (code != SQLITE_OK ||
        sqlite3_create_function(opened, "in_zone", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, nullptr,
                                inZone, nullptr, nullptr) != SQLITE_OK)
        return fail(tr("SQLite could not start."), tr("Close other programs to free memory."));
    // Otherwise a misspelled "column" would be taken for text.
    for (const int setting : {SQLITE_DBCONFIG_DQS_DML, SQLITE_DBCONFIG_DQS_DDL})
        sqlite3_db_config(opened, setting, 0, nullptr);
    sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, longestValue);
    return connection;
}

Failure lastFailure(sqlite3* connection)
{
    return fail(QString::fromUtf8(sqlite3_errmsg(connection)));
}

Result<Statement> prepare(sqlite3* connection, const QString& sql)
{
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(connection, sql.toUtf8().constData(), -1, &prepared, nullptr) != SQLITE_OK)
        return lastFailure(connection);
    return Statement(prepared);
}

Status execute(sqlite3* connection, const QString& sql)
{
    CUPEL_ASSIGN(const Statement statement, prepare(connection, sql));
    const int code = sqlite3_step(statement.get());
    return code == SQLITE_DONE || code == SQLITE_ROW ? Status() : lastFailure(connection);
}

QString quotedName(const QString& name)
{
    return '"' + QString(name).replace('"', "\"\"") + '"';
}

std::variant<int64_t, double> sqlNumber(std::string_view digits)
{
    constexpr size_t exactDigits = 15;
    bool isWhole = false;
    const int64_t whole = digits.size() > exactDigits ? QByteArrayView(digits).toLongLong(&isWhole) : 0;
    if (isWhole)
        return whole;
    return QByteArrayView(digits).toDouble();
}

CellText cellOf(sqlite3_value* value, std::string& buffer)
{
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_FLOAT && std::isfinite(sqlite3_value_double(value)))
        return {buffer = decimalOf(sqlite3_value_double(value), 15), true};
    buffer = (type == SQLITE_BLOB ? bytesOf(value).toHex() : bytesOf(value)).toStdString();
    return {buffer, type == SQLITE_INTEGER};
}

} // namespace cupel
