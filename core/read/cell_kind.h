#pragma once

#include <string_view>

namespace cupel {

/// A glance at a cell, enough to tell names from data. Silver does the real reading.
enum class CellKind { Blank, Word, Placeholder, Year, Value };

/// Value is a number, date or time in any common spelling; Placeholder is `-`, `N/A` and the like.
CellKind kindOf(std::string_view cell);

/// 1 to 12 for an English month, whole or cut short; otherwise 0.
int monthNamed(std::string_view word);

inline bool isValue(CellKind kind)
{
    return kind == CellKind::Value || kind == CellKind::Year;
}

} // namespace cupel
