#pragma once

#include "core/base/named_enum.h"

namespace cupel {

enum class DataType : uint8_t { String, Numeric, Integer, Boolean, Date, Timestamp, Duration };

constexpr auto enumNames(DataType)
{
    return std::to_array<EnumName>({{"string", "string"},
                                    {"numeric", "numeric"},
                                    {"integer", "integer"},
                                    {"boolean", "boolean"},
                                    {"date", "date"},
                                    {"timestamp", "timestamp"},
                                    {"duration", "duration"}});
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
