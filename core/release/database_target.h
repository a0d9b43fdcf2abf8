#pragma once

#include "core/base/job.h"
#include <QString>

namespace cupel {

struct Package;

/// Where to write. It is never stored in a project.
struct DatabaseTarget {
    enum class Driver : uint8_t { PostgreSql, Odbc };

    Driver driver = Driver::PostgreSql;
    QString host;
    /// 0 for the usual one.
    int port = 0;
    /// For ODBC, the name of a data source or a connection string.
    QString database;
    QString user;
    QString password;
    /// Empty for the user's own.
    QString schema;
};

/// Writes all the tables or none. `cupel_tables` there lists those that Cupel made, and no other is ever replaced.
Status writeToDatabase(const Package& package, const DatabaseTarget& target, Job& job);

} // namespace cupel
