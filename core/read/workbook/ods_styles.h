#pragma once

#include "core/read/workbook/number_format.h"
#include "core/read/workbook/xml_part.h"

namespace cupel {

/// Collects the number formats of an OpenDocument file's cell styles. It restates each data style
/// as an Excel format code, so that all workbooks follow one set of rules.
class OdsStyles : public XmlHandler {
public:
    Status begin(std::string_view name, const XmlAttributes& attributes) override;
    Status end(std::string_view name) override;
    Status text(std::string_view piece) override;

    /// General for a style that is unknown.
    const NumberFormat& formatOf(std::string_view cellStyle) const;

private:
    struct CellStyle {
        std::string parent;
        std::string dataStyle;
    };

    struct Literal {
        std::string text;
        /// How many of the digits so far stand to its right.
        int digitsAfter;
    };

    void addSymbols(std::string_view name, const XmlAttributes& attributes);
    void addLiteral(const Literal& literal);

    std::map<std::string, CellStyle, std::less<>> m_cellStyles;
    std::map<std::string, NumberFormat, std::less<>> m_dataStyles;

    // The data style that is being read.
    std::optional<std::string> m_name;
    std::string m_code;
    std::optional<Literal> m_literal;
};

} // namespace cupel
