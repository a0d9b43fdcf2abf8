#pragma once

#include "core/catalog/catalog.h"
#include "core/store/database.h"

// Catalog structs to and from rows of the project file. Empty text and an id of 0 are stored as NULL.
namespace cupel {

QVariant stored(const QString& text);
QVariant stored(int64_t id);
QVariant stored(int number);
QVariant stored(bool flag);
QVariant stored(const QStringList& list);
QVariant stored(const OptionText& options);
QVariant stored(const Layout& layout);
QVariant stored(const std::optional<Layout>& layout);

void restore(const QVariant& value, QString& text);
void restore(const QVariant& value, int64_t& id);
void restore(const QVariant& value, int& number);
void restore(const QVariant& value, bool& flag);
void restore(const QVariant& value, QStringList& list);
void restore(const QVariant& value, OptionText& options);
void restore(const QVariant& value, Layout& layout);
void restore(const QVariant& value, std::optional<Layout>& layout);

template <NamedEnum E>
QVariant stored(E value)
{
    return stored(nameOf(value));
}

/// A name that is not known leaves the value as it is.
template <NamedEnum E>
void restore(const QVariant& name, E& value)
{
    value = enumNamed<E>(name.toString()).value_or(value);
}

template <class T>
Row toRow(const T& item)
{
    Row row{{"id", stored(item.id)}};
    T::describe(item, [&](const char* name, const auto& member) { row[name] = stored(member); });
    return row;
}

template <class T>
T fromRow(const Row& row)
{
    T item{.id = row["id"].toLongLong()};
    T::describe(item, [&](const char* name, auto& member) { restore(row[name], member); });
    return item;
}

/// A catalog row as text, by the names of its table's columns.
using Values = QMap<QString, QString>;

template <class T>
Values valuesOf(const T& item)
{
    Values values;
    T::describe(item, [&](const char* name, const auto& member) {
        if constexpr (std::is_same_v<decltype(member), const bool&>)
            values[name] = member ? "true" : "false";
        else
            values[name] = stored(member).toString();
    });
    return values;
}

} // namespace cupel
