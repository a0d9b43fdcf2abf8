#pragma once

#include "core/query/sql_table.h"

namespace cupel {

class Tables;

/// A table that every dataset has. Each has one of these, listed in table_kinds.cpp. Its listing gives the name, type
/// and heading of each column.
struct TableKind {
    enum class Group : uint8_t {
        /// The Gold tab offers it, and a release freezes it.
        Gold,
        /// A release freezes it too.
        Released,
        Other,
    };

    QString name;
    std::function<Result<TypedTable>(Tables& tables)> make;
    Group group = Group::Other;
    /// Null unless SQL sees more than the columns' types say.
    void (*adaptForSql)(const Silver& silver, SqlTable& table) = nullptr;
    /// If set, lists of tables have it only where this holds.
    bool (*isOffered)(const Catalog& catalog, const QString& dataset) = nullptr;
};

/// Gold first.
const std::vector<TableKind>& tableKinds();
/// Null for an unknown name.
const TableKind* tableKind(const QString& name);

} // namespace cupel
