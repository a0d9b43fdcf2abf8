#include "core/catalog/edit.h"

#include "core/base/text.h"

namespace cupel {
namespace {

template <class T>
Status loadTable(Database& database, std::vector<T>& items)
{
    QStringList names{"id"};
    const T blank;
    T::describe(blank, [&](const char* name, const auto&) { names << QString("[%1]").arg(name); });
    return database.each(QString("SELECT %1 FROM %2 ORDER BY id").arg(names.join(", "), T::table), {},
                         [&](const QVariantList& row) {
                             T& item = items.emplace_back(T{.id = row.front().toLongLong()});
                             qsizetype column = 0;
                             T::describe(item, [&](const char*, auto& member) { restore(row[++column], member); });
                         });
}

template <class T>
bool restoreIn(const std::vector<T>& /*kind*/, Edit& edit, const QString& table, int64_t id, const Row& row)
{
    if (table != QLatin1String(T::table))
        return false;
    if (row.isEmpty())
        edit.remove<T>(id);
    else
        edit.put(fromRow<T>(row));
    return true;
}

} // namespace

Result<Catalog> Edit::loadCatalog(Database& database)
{
    Catalog catalog;
    Status outcome;
    std::apply([&](auto&... tables) { ((outcome = outcome ? loadTable(database, tables) : outcome), ...); },
               catalog.m_tables);
    CUPEL_TRY(outcome);
    return catalog;
}

Status Edit::restoreRow(const QString& table, int64_t id, const Row& row)
{
    if (std::apply([&](const auto&... kinds) { return (restoreIn(kinds, *this, table, id, row) || ...); },
                   m_catalog.m_tables))
        return {};
    return fail(tr("The log names %1, which is not a table of the catalog.").arg(inQuotes(table)),
                tr("Restore the project from a copy."));
}

void Edit::record(Change change)
{
    if (change.before != change.after)
        m_changes.push_back(std::move(change));
}

} // namespace cupel
