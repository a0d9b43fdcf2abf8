#include "core/read/xml/spreadsheet_ml_styles.h"

#include "core/read/workbook/xml_part.h"

namespace cupel {
namespace {

/// A cell's type, not its format, says that it is a date; and a format may be a name.
NumberFormat formatOfNumbers(std::string_view code)
{
    const NumberFormat format = parseNumberFormat(codeOfNamedFormat(code));
    return format.isOfTime() ? NumberFormat() : format;
}

} // namespace

void SpreadsheetMlStyles::add(std::string_view name, const XmlAttributes& attributes)
{
    if (name == "Style") {
        m_current = attributes.find("ID").value_or("");
        m_styles[m_current] = {std::string(attributes.find("Parent").value_or("Default"))};
    } else if (name == "NumberFormat") {
        m_styles[m_current].format = formatOfNumbers(attributes.find("Format").value_or(""));
    } else if (name == "Font") {
        const std::optional<std::string_view> align = attributes.find("VerticalAlign");
        m_styles[m_current].lettering = Lettering{align == "Superscript" ? Lettering::Height::Raised
                                                  : align == "Subscript" ? Lettering::Height::Lowered
                                                                         : Lettering::Height::Normal,
                                                  isTrue(attributes.find("StrikeThrough"))};
    }
}

CellStyle SpreadsheetMlStyles::at(std::string_view id) const
{
    // Ends a chain of parents that is a loop.
    constexpr int longestChain = 32;
    const NumberFormat* format = nullptr;
    std::optional<Lettering> lettering;
    auto found = m_styles.find(id);
    for (int depth = 0; found != m_styles.end() && depth < longestChain; ++depth) {
        const Style& style = found->second;
        format = format == nullptr && style.format ? &*style.format : format;
        lettering = lettering ? lettering : style.lettering;
        found = found->first == "Default" ? m_styles.end() : m_styles.find(style.parent);
    }
    return {format != nullptr ? format : &generalFormat, lettering.value_or(Lettering())};
}

} // namespace cupel
