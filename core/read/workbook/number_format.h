#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cupel {

/// What a cell's number format says that its number is. Rounding, grouping and colour are left out.
struct NumberFormat {
    enum class Kind { Number, Percent, Padded, Date, Time, DateTime, Elapsed };

    /// In `pattern`, the place of a digit. It is no `0`, which a literal may hold.
    static constexpr char digit = '\1';

    Kind kind = Kind::Number;
    /// For Padded: digits and literal text.
    std::string pattern;
};

/// Reads a format code such as `yyyy-mm-dd` or `00000`.
NumberFormat parseNumberFormat(std::string_view code);

/// The number formats of an Excel workbook's cell styles.
class CellStyles {
public:
    /// Defines a format, or overrides a built-in one.
    void defineFormat(int id, std::string_view code) { m_formats[id] = parseNumberFormat(code); }

    /// Styles are numbered from 0, in the order in which they are added.
    void addStyle(int formatId);

    /// A style that does not exist is General, as in Excel.
    const NumberFormat& formatOf(size_t style) const;

    CellStyles() = default;
    CellStyles(CellStyles&&) = default;
    CellStyles& operator=(CellStyles&&) = default;

private:
    std::map<int, NumberFormat> m_formats;
    /// These point into m_formats, so a format may be defined after a style that uses it.
    std::vector<const NumberFormat*> m_styles;
};

} // namespace cupel
