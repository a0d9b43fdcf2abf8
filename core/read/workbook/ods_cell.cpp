#include "core/read/workbook/ods_cell.h"

#include "core/base/text.h"
#include "core/read/limits.h"

namespace cupel {

int countOrOne(std::optional<std::string_view> value)
{
    return std::clamp(parseCount(value).value_or(1), 1, 1 << 30);
}

void OdsCell::start(const XmlAttributes& attributes)
{
    for (std::string* text : {&style, &m_type, &m_stored, &m_shown, &m_formula})
        text->clear();
    repeats = columnSpan = rowSpan = 1;
    m_hasParagraph = m_hasStored = false;
    for (const char** pair = attributes.pairs; *pair != nullptr; pair += 2)
        readAttribute(localName(pair[0]), pair[1]);
}

void OdsCell::readAttribute(std::string_view name, std::string_view value)
{
    if (name == "value-type") {
        // LibreOffice adds a second attribute of this name, which alone can say "error".
        if (m_type.empty() || value == "error")
            m_type = value;
    } else if (name == "value" || name == "date-value" || name == "time-value" || name == "boolean-value" ||
               name == "string-value") {
        m_stored = value;
        m_hasStored = true;
    } else if (name == "style-name") {
        style = value;
    } else if (name == "formula") {
        // Its language comes first: "of:=[.A1]+1".
        const size_t sign = value.find('=');
        m_formula = sign == std::string_view::npos ? uncalculatedFormula : value.substr(sign);
    } else if (name == "number-columns-repeated") {
        repeats = countOrOne(value);
    } else if (name == "number-columns-spanned") {
        columnSpan = countOrOne(value);
    } else if (name == "number-rows-spanned") {
        rowSpan = countOrOne(value);
    }
}

bool OdsCell::holdsText(std::string_view name)
{
    return name != "annotation" && name != "ruby-text" && name != "note" && name != "frame";
}

Status OdsCell::begin(std::string_view name, const XmlAttributes& attributes)
{
    ++m_depth;
    if (name == "p" || name == "h")
        return std::exchange(m_hasParagraph, true) ? add("\n") : Status();
    if (name == "s")
        return add(std::string(std::min<size_t>(countOrOne(attributes.find("c")), limits::cellBytes + 1), ' '));
    return add(name == "tab" ? "\t" : name == "line-break" ? "\n" : "");
}

/// Older writers store a failed formula as the number 0, and only its text tells.
bool OdsCell::showsError() const
{
    const bool looksFailed = m_shown.starts_with("Err:") || (m_shown.starts_with('#') && !m_shown.ends_with('#'));
    return m_type == "error" || (!m_formula.empty() && m_stored == "0" && looksFailed);
}

CellText OdsCell::value(const NumberFormat& format)
{
    static const NumberFormat general;
    static const NumberFormat percent{NumberFormat::Kind::Percent};
    if (!m_formula.empty() && !m_hasStored && !m_hasParagraph && m_type != "string")
        return {m_formula};
    // LibreOffice stores a boolean that has no boolean format as a number.
    const bool showsBoolean = (m_stored == "1" && m_shown == "TRUE") || (m_stored == "0" && m_shown == "FALSE");
    if (m_stored.empty() || showsError() || showsBoolean)
        return {m_shown};
    if (m_type == "percentage")
        return m_speller.number(m_stored, percent);
    if (m_type == "float" || m_type == "currency")
        return m_speller.number(m_stored, format.kind == NumberFormat::Kind::Padded ? format : general);
    if (m_type == "date")
        return m_speller.moment(m_stored, format);
    if (m_type == "time")
        return m_speller.duration(m_stored, format);
    if (m_type == "boolean")
        return ValueSpeller::boolean(isTrue(m_stored));
    return {m_stored};
}

} // namespace cupel
