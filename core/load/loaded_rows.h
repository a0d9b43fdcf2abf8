#pragma once

#include "core/read/options.h"

namespace cupel {

class ChunkStore;
struct Table;

/// A row of a file that is being loaded into the catalog, by the names of the table's columns.
struct LoadedRow {
    struct Cell {
        QString text;
        std::optional<CellPosition> position;
    };

    QString place;
    QMap<QString, Cell> cells;

    bool has(const QString& name) const { return cells.contains(name); }
    QString written(const QString& name) const { return cells.value(name).text; }
    QString text(const QString& name) const { return written(name).trimmed(); }

    /// Places an error at one of the row's cells.
    Failure at(const QString& name, Failure failure) const;

    /// Places an error at the row, unless it has a place.
    template <class T>
    Result<T> within(Result<T> result) const
    {
        if (!result && result.error().place.isEmpty())
            result.error().place = place;
        return result;
    }
};

struct LoadedRows {
    std::vector<LoadedRow> rows;
    QStringList headings;
    QStringList unknownHeadings;
};

/// The table whose header has the `required` names, or else the first. Its cells are in `store`.
Result<std::shared_ptr<const Table>> readTable(ChunkStore& store, const QString& path, const OptionText& options,
                                               const QStringList& required = {});

/// Reads the table whose header has the `required` names. Names match as attributes do, whatever their case and spaces.
/// With no names, it reads every column of the first table.
Result<LoadedRows> readRows(const QString& path, const OptionText& options, const QStringList& known = {},
                            const QStringList& required = {});

} // namespace cupel
