#pragma once

#include "core/base/result.h"

#include <QVariant>

#include <functional>
#include <map>
#include <memory>

class QSqlError;
class QSqlQuery;

namespace cupel {

/// A row by column name.
using Row = QVariantMap;

/// One SQLite connection, for use on the thread that opened it. Every failure becomes an Error that names the file.
class Database {
public:
    explicit Database(QString path);
    ~Database();

    /// Opens a file that exists.
    Status open();

    Status run(const QString& sql, const QVariantList& arguments = {});

    /// Calls `visit` with each row. It may not run the same statement again.
    Status each(const QString& sql, const QVariantList& arguments,
                const std::function<void(const QVariantList&)>& visit);
    Result<std::vector<Row>> rows(const QString& sql, const QVariantList& arguments = {});

    /// The first value of the first row; null if there is no row.
    Result<QVariant> value(const QString& sql, const QVariantList& arguments = {});

    /// Commits if `work` succeeds and rolls back if not. Inside another transaction it only runs `work`.
    Status transaction(bool isWrite, const std::function<Status()>& work);

private:
    Status query(const QString& sql, const QVariantList& arguments, const std::function<void(const QSqlQuery&)>& visit);
    Failure failure(const QSqlError& error) const;

    QString m_path;
    QString m_connection;
    std::map<QString, std::unique_ptr<QSqlQuery>> m_statements;
    bool m_isInTransaction = false;
};

/// Qt binds `long` as text, so 64-bit numbers go through this.
inline QVariant sqlInteger(int64_t number)
{
    return static_cast<qlonglong>(number);
}

} // namespace cupel
