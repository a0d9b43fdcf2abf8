#pragma once

#include <QStringList>

#include <optional>

namespace cupel {

enum class DataType { String, Numeric, Integer, Boolean, Date, Timestamp, Duration };

/// In the order of the enum.
inline const QStringList& dataTypeNames()
{
    static const QStringList names{"string", "numeric", "integer", "boolean", "date", "timestamp", "duration"};
    return names;
}

inline QString nameOf(DataType type)
{
    return dataTypeNames()[static_cast<int>(type)];
}

inline std::optional<DataType> dataTypeNamed(const QString& name)
{
    const qsizetype index = dataTypeNames().indexOf(name.trimmed().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<DataType>(index));
}

/// Whether values of the type are plain decimals. A duration is a number of seconds.
constexpr bool isNumeric(DataType type)
{
    return type == DataType::Numeric || type == DataType::Integer || type == DataType::Duration;
}

constexpr bool hasDate(DataType type)
{
    return type == DataType::Date || type == DataType::Timestamp;
}

/// Whether a column of the type can have a least and a greatest value.
constexpr bool isOrdered(DataType type)
{
    return type != DataType::String && type != DataType::Boolean;
}

} // namespace cupel
