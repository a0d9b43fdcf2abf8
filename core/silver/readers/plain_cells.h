#pragma once

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/silver/values/formatting.h"
#include "core/silver/values/values.h"

#include <QtEndian>

namespace cupel {

// Most cells are "plain": silver gives their text back as it is. These tests find them at a few nanoseconds each, and
// leave all else to SourceReader. They may miss a plain cell, but never take another for one.

enum class DecimalShape : uint8_t { Other, Whole, Pointed };

/// Whether the cell is a plain decimal other than -0…, and has a point.
inline DecimalShape shapeOf(const TextColumn& cells, size_t index)
{
    const std::string_view text = cells[index];
    if (text.empty() || text.size() > 8 || text.front() == '-')
        return !isPlainDecimal(text) || text.starts_with("-0") ? DecimalShape::Other
               : text.find('.') == std::string_view::npos      ? DecimalShape::Whole
                                                               : DecimalShape::Pointed;
    // Eight bytes at once. A digit becomes 0 to 9, and `others` gets the top bit of every other byte.
    constexpr uint64_t each = 0x0101010101010101;
    const uint64_t digits = qFromLittleEndian<quint64>(text.data()) ^ (each * '0');
    const uint64_t others = (((digits & each * 0x7f) + each * 0x76) | digits) & (each * 0x80 >> (64 - 8 * text.size()));
    const size_t wholeDigits = others == 0 ? text.size() : std::countr_zero(others) / 8;
    if (wholeDigits == 0 || (text.front() == '0' && wholeDigits > 1))
        return DecimalShape::Other;
    if (others == 0)
        return DecimalShape::Whole;
    return (others & (others - 1)) == 0 && text[wholeDigits] == '.' && wholeDigits + 1 < text.size()
               ? DecimalShape::Pointed
               : DecimalShape::Other;
}

/// The cell must not be empty.
inline bool isPlainCell(const TextColumn& cells, size_t index, DataType type, const Conventions& conventions)
{
    const std::string_view text = cells[index];
    if (type == DataType::String)
        return trimmed(text).size() == text.size() && !hasStruckText(text);
    if (type == DataType::Date)
        return !conventions.dates.format.isSet() && isIsoDate(text) && !conventions.missingWords.contains(text);
    const DecimalShape shape =
        type == DataType::Numeric || type == DataType::Integer ? shapeOf(cells, index) : DecimalShape::Other;
    const NumberRules& rules = conventions.numbers;
    const bool isClear = shape == DecimalShape::Whole ||
                         (shape == DecimalShape::Pointed && type == DataType::Numeric && rules.decimalMark == '.' &&
                          (rules.lonePoint == NumberRules::Mark::Decimal || !couldBeGrouped(text)));
    return isClear && !conventions.missingWords.contains(text);
}

} // namespace cupel
