#include "core/catalog/edit.h"

#include "core/base/text.h"

namespace cupel {
namespace {

template <class T>
Status loadTable(Database& database, std::vector<T>& items, const QString& condition, const QVariantList& arguments)
{
    QStringList names{"id"};
    const T blank;
    T::describe(blank, [&](const char* name, const auto&) { names << QString("[%1]").arg(name); });
    return database.each(QString("SELECT %1 FROM %2 WHERE %3 ORDER BY id").arg(names.join(", "), T::table, condition),
                         arguments, [&](const QVariantList& row) {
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

Result<Catalog> Edit::loadCatalog(Database& database, const std::optional<QString>& onlyVendor)
{
    Catalog catalog;
    const auto load = [&]<class T>(std::vector<T>& items) {
        if (!onlyVendor || !(std::is_same_v<T, Delivery> || std::is_same_v<T, DeliveryTable>))
            return loadTable(database, items, "1", {});
        // The last row gives a new one its id.
        const QString isLast = QString("id = (SELECT max(id) FROM %1)").arg(T::table);
        const Vendor* vendor = std::is_same_v<T, Delivery> ? catalog.vendorNamed(*onlyVendor) : nullptr;
        return vendor ? loadTable(database, items, isLast + " OR vendor_id = ?", {vendor->name})
                      : loadTable(database, items, isLast, {});
    };
    Status outcome;
    std::apply([&](auto&... tables) { ((outcome = outcome ? load(*tables.rows) : outcome), ...); }, catalog.m_tables);
    CUPEL_TRY(outcome);
    return catalog;
}

Status Edit::restoreRow(const QString& table, int64_t id, const Row& row)
{
    if (std::apply([&](const auto&... kinds) { return (restoreIn(*kinds.rows, *this, table, id, row) || ...); },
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
