#pragma once

#include "core/read/workbook/lettering.h"
#include "core/read/workbook/number_format.h"

namespace cupel {

/// What of a cell's style bears on its value.
struct CellStyle {
    /// Never null.
    const NumberFormat* format = &generalFormat;
    Lettering lettering;
};

/// The cell styles of an Excel workbook. Fonts and styles are numbered from 0, in the order in which they are added,
/// and may be defined after what uses them.
class CellStyles {
public:
    /// Defines a format, or overrides a built-in one.
    void defineFormat(int id, std::string_view code) { m_formats[id] = parseNumberFormat(code); }
    void addFont(Lettering lettering) { m_fonts.push_back(lettering); }
    void addStyle(int formatId, size_t font)
    {
        m_styles.emplace_back(&m_formats.try_emplace(formatId, builtInFormat(formatId)).first->second, font);
    }

    size_t fontCount() const { return m_fonts.size(); }
    Lettering font(size_t index) const { return index < m_fonts.size() ? m_fonts[index] : Lettering(); }

    /// A style that does not exist is General, as in Excel.
    CellStyle at(size_t style) const
    {
        return style < m_styles.size() ? CellStyle{m_styles[style].first, font(m_styles[style].second)} : CellStyle();
    }

    CellStyles() = default;
    CellStyles(CellStyles&&) = default;
    CellStyles& operator=(CellStyles&&) = default;

private:
    std::map<int, NumberFormat> m_formats;
    std::vector<Lettering> m_fonts;
    /// One of m_formats, and a font.
    std::vector<std::pair<const NumberFormat*, size_t>> m_styles;
};

} // namespace cupel
