#pragma once

#include "core/base/text.h"
#include "core/base/text_column.h"
#include "core/read/workbook/cell_styles.h"

#include <charconv>
#include <optional>

namespace cupel {

/// The year from which a workbook counts its days.
enum class Epoch { From1900, From1904 };

/// Stands for a formula that has no stored result, where its own text is not at hand.
constexpr std::string_view uncalculatedFormula = "=(formula with no result)";

/// Turns a workbook's typed values into the text of a grid, by the rules in docs/workbooks.md.
/// Each text is valid until the next call.
class ValueSpeller {
public:
    explicit ValueSpeller(Epoch epoch = Epoch::From1900) : m_epoch(epoch) {}

    CellText number(double value, const NumberFormat& format);

    /// A number as XML holds it. This and the next two give back unchanged what they cannot read.
    CellText number(std::string_view stored, const NumberFormat& format);

    /// An ISO 8601 date, time or both.
    CellText moment(std::string_view stored, const NumberFormat& format);

    /// An ISO 8601 duration: `PT10H30M00S`.
    CellText duration(std::string_view stored, const NumberFormat& format);

    /// A cell of text as it is seen: in its lettering, and with any words that its format adds.
    CellText text(std::string_view stored, const CellStyle& style, std::span<const TextRun> runs = {});

    /// What one of the other functions gave, in the lettering of the whole cell.
    CellText inLettering(CellText cell, Lettering lettering) { return lettered(cell, lettering, {}, m_lettered); }

    /// Puts a currency before a number whose format shows none.
    CellText inCurrency(CellText cell, std::string_view currency);

    static CellText boolean(bool value) { return {value ? "TRUE" : "FALSE"}; }

private:
    CellText inSection(double value, const NumberFormat::Section& section);

    // These two append nothing, and return false, for a number that their format cannot show.
    bool appendSerial(double days, NumberFormat::Kind kind);
    bool appendPadded(double value, std::string_view pattern);

    Epoch m_epoch;
    std::string m_text;
    std::string m_lettered;
};

/// A whole number of at least 0, and nothing else.
inline std::optional<int> parseCount(std::optional<std::string_view> text)
{
    if (!text)
        return std::nullopt;
    int count = 0;
    const char* end = text->data() + text->size();
    const std::from_chars_result parsed = std::from_chars(text->data(), end, count);
    return parsed.ec == std::errc() && parsed.ptr == end && count >= 0 ? std::optional(count) : std::nullopt;
}

} // namespace cupel
