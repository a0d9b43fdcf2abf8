#pragma once

#include "core/read/workbook/cell_styles.h"
#include "core/read/xml_parser.h"

namespace cupel {

/// The styles of an Excel 2003 XML spreadsheet.
class SpreadsheetMlStyles {
public:
    /// Takes a Style element, and then those in it, by their local names.
    void add(std::string_view name, const XmlAttributes& attributes);

    /// With what it inherits from its parents, and at last from Default.
    CellStyle at(std::string_view id) const;

private:
    /// As Excel writes them, a Font or a NumberFormat element replaces the whole of the parent's.
    struct Style {
        std::string parent;
        std::optional<NumberFormat> format;
        std::optional<Lettering> lettering;
    };

    std::map<std::string, Style, std::less<>> m_styles;
    std::string m_current;
};

} // namespace cupel
