#pragma once

#include "core/base/named_enum.h"

namespace cupel {

/// The numbers are those of `sys_dq_status`.
enum class Severity : uint8_t { Valid, Warning, Fatal };

constexpr auto enumNames(Severity)
{
    return std::to_array<EnumName>({{"", "valid"}, {"warning", "warning"}, {"fatal", "fatal"}});
}

} // namespace cupel
