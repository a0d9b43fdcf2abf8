#pragma once

#include "core/catalog/data_type.h"

#include <QSet>

namespace cupel {

struct TypedColumn {
    QString name;
    /// Nothing where only the values can tell.
    std::optional<DataType> type = DataType::String;
    QString unit;
    QString description;
    /// What the window calls it. Empty where the name is the steward's or the vendor's own.
    QString heading;
    /// How the window and workbooks show its values, as DisplayFormat reads it.
    QString format;
    bool isKey = false;
    /// Known to have no value in any row.
    bool isUnfilled = false;
};

using TypedColumns = std::vector<TypedColumn>;

/// One of Cupel's own columns: its name in exports and SQL, and its heading in the window.
inline TypedColumn headed(const QString& name, const char* heading, std::optional<DataType> type = DataType::String)
{
    return {.name = name, .type = type, .heading = tr(heading)};
}

inline TypedColumn described(TypedColumn column, const QString& description)
{
    column.description = description;
    return column;
}

/// Columns that are known only by their names.
inline TypedColumns columnsNamed(const QStringList& names, std::optional<DataType> type = DataType::String)
{
    TypedColumns columns;
    for (const QString& name : names)
        columns.push_back({name, type});
    return columns;
}

inline QStringList namesOf(const TypedColumns& columns)
{
    QStringList names;
    for (const TypedColumn& column : columns)
        names << column.name;
    return names;
}

inline QStringList labelsOf(const TypedColumns& columns)
{
    QStringList labels;
    for (const TypedColumn& column : columns)
        labels << (column.heading.isEmpty() ? column.name : column.heading);
    return labels;
}

inline TypedColumns operator+(TypedColumns first, const TypedColumns& more)
{
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

/// Gives a column a `_` more for as long as an earlier one has its name, in any letter case.
template <class Column>
void makeNamesUnique(std::vector<Column>& columns)
{
    QSet<QString> taken;
    for (Column& column : columns) {
        while (taken.contains(column.name.toLower()))
            column.name += '_';
        taken << column.name.toLower();
    }
}

} // namespace cupel
