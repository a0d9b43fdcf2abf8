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

    /// How its rows stand to gold's.
    enum class Rows : uint8_t {
        Own,
        /// They come in the order of gold's, and each follows from one of those alone.
        AfterGold,
        /// It is gold, or gold with more columns.
        OfGold,
    };

    QString name;
    std::function<Result<TypedTable>(Tables& tables)> make;
    Group group = Group::Other;
    Rows rows = Rows::Own;
    /// Null unless SQL sees more than the columns' types say.
    void (*adaptForSql)(const Silver& silver, SqlTable& table) = nullptr;
    /// If set, lists of tables have it only where this holds.
    bool (*isOffered)(const Catalog& catalog, const QString& dataset) = nullptr;
};

/// Gold first.
const std::vector<TableKind>& tableKinds();
/// Null for an unknown name.
const TableKind* tableKind(const QString& name);
/// A summary, a query or an output has its own.
TableKind::Rows rowsOfTable(const QString& name);

} // namespace cupel
