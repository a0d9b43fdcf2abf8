#pragma once

#include <QString>
#include <cstdint>

namespace cupel {

/// The numbers are those of `sys_dq_status`.
enum class Severity : uint8_t { Valid = 0, Warning = 1, Fatal = 2 };

/// That of the findings of a rule, on a column or across columns.
inline Severity severityNamed(const QString& name)
{
    return name == "warning" ? Severity::Warning : Severity::Fatal;
}

} // namespace cupel
