#pragma once

#include "core/base/text.h"

#include <optional>

namespace cupel {

// Formatting that a workbook's reader has put into a cell's text.

/// It follows each character that is struck out.
inline constexpr std::string_view strikeMark = "\u0336";

inline bool hasStruckText(std::string_view text)
{
    return text.find(strikeMark) != std::string_view::npos;
}

QString withoutStruckText(const QString& text);

/// A number with raised digits after it, such as 42¹ or 10⁴.
struct RaisedNumber {
    QString base;
    /// In ordinary digits.
    QString mark;
};

std::optional<RaisedNumber> raisedNumberIn(std::string_view text);

} // namespace cupel
