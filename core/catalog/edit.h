#pragma once

#include "core/catalog/rows.h"

namespace cupel {

/// One catalog row before and after. An empty row is one that does not exist.
struct Change {
    QString table;
    int64_t id = 0;
    Row before;
    Row after;
};

/// A copy of the catalog and the changes made to it. Nothing is saved until a project commits the edit, so the same
/// command serves for a preview. A change invalidates pointers to rows of its kind.
class Edit {
public:
    explicit Edit(Catalog catalog) : m_catalog(std::move(catalog)) {}

    /// With a vendor, it is fit only for adding that vendor's files: it lacks the other deliveries and their tables.
    static Result<Catalog> loadCatalog(Database& database, const std::optional<QString>& onlyVendor = {});

    const Catalog& catalog() const { return m_catalog; }
    const std::vector<Change>& changes() const { return m_changes; }

    /// What Undo and the log call the edit.
    const QString& name() const { return m_name; }
    void setName(const QString& name) { m_name = name; }

    /// Things to tell the steward that are not errors.
    const QStringList& notices() const { return m_notices; }
    void notice(const QString& text) { m_notices << text; }

    /// Adds the row, or replaces the one with its id. Returns the id.
    template <class T>
    int64_t put(T row)
    {
        std::vector<T>& rows = rowsToChange<T>();
        if (row.id == 0)
            row.id = rows.empty() ? 1 : rows.back().id + 1;
        const int64_t id = row.id;
        const auto place = std::ranges::lower_bound(rows, id, {}, &T::id);
        const bool exists = place != rows.end() && place->id == id;
        record({T::table, id, exists ? toRow(*place) : Row(), toRow(row)});
        if (exists)
            *place = std::move(row);
        else
            rows.insert(place, std::move(row));
        return id;
    }

    template <class T, class Predicate>
    void removeIf(Predicate isDoomed)
    {
        std::erase_if(rowsToChange<T>(), [&](const T& row) {
            if (!isDoomed(row))
                return false;
            record({T::table, row.id, toRow(row), {}});
            return true;
        });
    }

    template <class T>
    void remove(int64_t id)
    {
        removeIf<T>([id](const T& row) { return row.id == id; });
    }

    /// Makes a row what the log says it was. The table's name comes from a file, so it is checked.
    Status restoreRow(const QString& table, int64_t id, const Row& row);

private:
    template <class T>
    std::vector<T>& rowsToChange()
    {
        std::shared_ptr<std::vector<T>>& rows = std::get<Catalog::SharedRows<T>>(m_catalog.m_tables).rows;
        if (rows.use_count() > 1)
            m_formerRows.push_back(std::exchange(rows, std::make_shared<std::vector<T>>(*rows)));
        return *rows;
    }
    void record(Change change);

    Catalog m_catalog;
    /// A loop over a table may go on after its first change.
    std::vector<std::shared_ptr<const void>> m_formerRows;
    std::vector<Change> m_changes;
    QString m_name;
    QStringList m_notices;
};

/// One gesture or one command line: it names the edit and changes it, or fails and the edit is dropped.
using Command = std::function<Status(Edit&)>;

} // namespace cupel
