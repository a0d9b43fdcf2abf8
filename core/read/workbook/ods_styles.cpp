#include "core/read/workbook/ods_styles.h"

#include "core/read/workbook/value_speller.h"

namespace cupel {
namespace {

constexpr int mostPadding = 64;
constexpr size_t longestCode = 1024;
/// Ends a chain of parents that is a loop.
constexpr int mostAncestors = 32;

bool isDataStyle(std::string_view name)
{
    return name == "number-style" || name == "date-style" || name == "time-style";
}

std::string digitsCode(const XmlAttributes& attributes)
{
    if (parseCount(attributes.find("decimal-places")).value_or(0) > 0 || isTrue(attributes.find("grouping")))
        return "#";
    return std::string(std::clamp(parseCount(attributes.find("min-integer-digits")).value_or(1), 1, mostPadding), '0');
}

} // namespace

Status OdsStyles::begin(std::string_view fullName, const XmlAttributes& attributes)
{
    const std::string_view name = localName(fullName);
    const auto attribute = [&](std::string_view key) { return std::string(attributes.find(key).value_or("")); };
    if (m_name) {
        addSymbols(name, attributes);
    } else if (isDataStyle(name)) {
        m_name = attribute("name");
        m_code = std::string(attribute("truncate-on-overflow") == "false" ? "[h]" : "");
    } else if (name == "style" && attribute("family") == "table-cell") {
        m_cellStyles[attribute("name")] = {attribute("parent-style-name"), attribute("data-style-name")};
    }
    return {};
}

void OdsStyles::addSymbols(std::string_view name, const XmlAttributes& attributes)
{
    if (name == "number") {
        m_code += digitsCode(attributes);
    } else if (name == "scientific-number" || name == "fraction") {
        m_code += '#';
    } else if (name == "year" || name == "month" || name == "day" || name == "day-of-week") {
        m_code += 'd';
    } else if (name == "hours" || name == "minutes" || name == "seconds") {
        m_code += 'h';
    } else if (name == "text" || name == "embedded-text") {
        m_literal = Literal{.digitsAfter = parseCount(attributes.find("position")).value_or(0)};
    }
}

void OdsStyles::addLiteral(const Literal& literal)
{
    size_t place = m_code.size();
    for (int passed = 0; passed < literal.digitsAfter && place > 0; passed += m_code[place] == '0')
        --place;
    m_code.insert(place, 2, '"').insert(place + 1, literal.text);
}

Status OdsStyles::end(std::string_view name)
{
    if (m_literal && m_code.size() < longestCode)
        addLiteral(*m_literal);
    m_literal.reset();
    if (m_name && isDataStyle(localName(name))) {
        m_dataStyles[*m_name] = parseNumberFormat(m_code);
        m_name.reset();
    }
    return {};
}

Status OdsStyles::text(std::string_view piece)
{
    return m_literal ? appendCellText(m_literal->text, piece) : Status();
}

const NumberFormat& OdsStyles::formatOf(std::string_view cellStyle) const
{
    static const NumberFormat general;
    auto style = m_cellStyles.find(cellStyle);
    for (int depth = 0; style != m_cellStyles.end() && depth < mostAncestors; ++depth) {
        if (!style->second.dataStyle.empty()) {
            const auto format = m_dataStyles.find(style->second.dataStyle);
            return format == m_dataStyles.end() ? general : format->second;
        }
        style = m_cellStyles.find(style->second.parent);
    }
    return general;
}

} // namespace cupel
