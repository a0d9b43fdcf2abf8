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

/// A plain decimal that is written with a comma, as one with a point.
inline std::string_view withPoint(std::string_view text, std::string& buffer)
{
    std::ranges::replace(buffer = text, ',', '.');
    return buffer;
}

/// Whether the cell is a plain decimal other than -0…, and has a point; or that with a comma for its `mark`.
inline DecimalShape shapeOf(const TextColumn& cells, size_t index, char mark = '.')
{
    const std::string_view text = cells[index];
    if (mark != '.' && (text.empty() || text.size() > 8))
        return DecimalShape::Other;
    if (mark == '.' && (text.empty() || text.size() > 8 || text.front() == '-'))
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
    return (others & (others - 1)) == 0 && text[wholeDigits] == mark && wholeDigits + 1 < text.size()
               ? DecimalShape::Pointed
               : DecimalShape::Other;
}

inline bool startsAsMissingCode(std::string_view text)
{
    return text.starts_with('-') && text.substr(0, 5).find("999") != std::string_view::npos;
}

/// The cell must not be empty.
inline bool isPlainCell(const TextColumn& cells, size_t index, DataType type, const Conventions& conventions)
{
    const std::string_view text = cells[index];
    if (type == DataType::String)
        return trimmed(text).size() == text.size() && !hasStruckText(text);
    if (type == DataType::Date)
        return !conventions.dates.format.isSet() && isIsoDate(text) && !conventions.missingWords.contains(text);
    const NumberRules& rules = conventions.numbers;
    const DecimalShape shape = type == DataType::Numeric || type == DataType::Integer
                                   ? shapeOf(cells, index, rules.decimalMark)
                                   : DecimalShape::Other;
    const NumberRules::Mark lone = rules.decimalMark == '.' ? rules.lonePoint : rules.loneComma;
    const bool isClear = shape == DecimalShape::Whole ||
                         (shape == DecimalShape::Pointed && type == DataType::Numeric &&
                          (lone == NumberRules::Mark::Decimal || !couldBeGrouped(text, rules.decimalMark)) &&
                          (rules.decimalMark == '.' || !cells.numbers().test(index)));
    return isClear && !startsAsMissingCode(text) && !conventions.missingWords.contains(text);
}

} // namespace cupel
