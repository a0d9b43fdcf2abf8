#include "core/read/workbook/ods_styles.h"

#include "core/base/text.h"

namespace cupel {
namespace {

/// Ends a chain of parents that is a loop.
constexpr int mostAncestors = 32;

/// "0cm", or "0% 100%".
bool startsWithZeroLength(std::string_view value)
{
    const std::string_view number = value.substr(0, value.find_first_not_of("+-.0123456789"));
    return !number.empty() && number.find_first_of("123456789") == number.npos;
}

/// "super 58%", "sub", "33% 58%" or "-33% 58%".
Lettering::Height heightAt(std::string_view position)
{
    if (position.empty() || startsWithZeroLength(position))
        return Lettering::Height::Normal;
    return position.starts_with("sub") || position.starts_with('-') ? Lettering::Height::Lowered
                                                                    : Lettering::Height::Raised;
}

} // namespace

Status OdsStyles::begin(std::string_view fullName, const XmlAttributes& attributes)
{
    const std::string_view name = localName(fullName);
    if (m_dataStyle != nullptr) {
        m_dataStyle->begin(name, attributes);
    } else if (OdsDataStyle::isNamed(name)) {
        m_dataStyle = &m_dataStyles[std::string(attributes.find("name").value_or(""))];
        *m_dataStyle = OdsDataStyle(name, attributes);
    } else if (name == "style") {
        beginStyle(attributes);
    } else if (m_style != nullptr && name == "text-properties") {
        readTextProperties(attributes);
    } else if (m_style != nullptr && name == "table-properties") {
        m_style->hidesSheet = attributes.find("display") == "false";
    } else if (m_style != nullptr && name == "table-row-properties") {
        m_style->hasNoHeight = startsWithZeroLength(attributes.find("row-height").value_or("")) &&
                               !isTrue(attributes.find("use-optimal-row-height"));
    }
    return {};
}

bool OdsStyles::hidesSheet(std::string_view tableStyle) const
{
    const auto style = m_tableStyles.find(tableStyle);
    return style != m_tableStyles.end() && style->second.hidesSheet;
}

void OdsStyles::beginStyle(const XmlAttributes& attributes)
{
    const auto attribute = [&](std::string_view key) { return std::string(attributes.find(key).value_or("")); };
    const std::string family = attribute("family");
    ByName<Style>* styles = family == "table-cell"                      ? &m_cellStyles
                            : family == "table"                         ? &m_tableStyles
                            : family == "table-row"                     ? &m_rowStyles
                            : family == "text" || family == "paragraph" ? &m_textStyles
                                                                        : nullptr;
    m_style = styles != nullptr ? &(*styles)[attribute("name")] : nullptr;
    if (m_style != nullptr)
        *m_style = {attribute("parent-style-name"), attribute("data-style-name")};
}

void OdsStyles::readTextProperties(const XmlAttributes& attributes)
{
    if (const std::optional<std::string_view> position = attributes.find("text-position"))
        m_style->height = heightAt(trimmed(*position));
    const std::optional<std::string_view> line = attributes.find("text-line-through-style");
    const std::optional<std::string_view> type = attributes.find("text-line-through-type");
    if (line || type)
        m_style->isStruck = line != "none" && type != "none";
}

Status OdsStyles::end(std::string_view fullName)
{
    const std::string_view name = localName(fullName);
    if (OdsDataStyle::isNamed(name))
        m_dataStyle = nullptr;
    else if (m_dataStyle != nullptr)
        m_dataStyle->end(name);
    else if (name == "style")
        m_style = nullptr;
    return {};
}

Status OdsStyles::text(std::string_view piece)
{
    return m_dataStyle != nullptr ? m_dataStyle->add(piece) : Status();
}

OdsStyles::Style OdsStyles::inherited(const ByName<Style>& family, std::string_view name)
{
    Style whole;
    auto found = family.find(name);
    for (int depth = 0; found != family.end() && depth < mostAncestors; ++depth) {
        const Style& style = found->second;
        whole.dataStyle = whole.dataStyle.empty() ? style.dataStyle : whole.dataStyle;
        whole.height = whole.height ? whole.height : style.height;
        whole.isStruck = whole.isStruck ? whole.isStruck : style.isStruck;
        found = family.find(style.parent);
    }
    return whole;
}

const NumberFormat& OdsStyles::formatOf(const std::string& dataStyle)
{
    const auto style = m_dataStyles.find(dataStyle);
    if (style == m_dataStyles.end())
        return generalFormat;
    const auto [format, isNew] = m_formats.try_emplace(dataStyle);
    if (isNew) {
        std::string code;
        for (const OdsDataStyle::Choice& choice : style->second.choices())
            if (const auto chosen = m_dataStyles.find(choice.style); chosen != m_dataStyles.end())
                code += choice.condition + chosen->second.code() + ';';
        format->second = parseNumberFormat(code + style->second.code());
    }
    return format->second;
}

CellStyle OdsStyles::cellStyle(std::string_view name)
{
    if (const auto known = m_resolved.find(name); known != m_resolved.end())
        return known->second;
    if (!m_cellStyles.contains(name))
        return {};
    const Style style = inherited(m_cellStyles, name);
    const Lettering lettering{style.height.value_or(Lettering::Height::Normal), style.isStruck.value_or(false)};
    return m_resolved[std::string(name)] = {&formatOf(style.dataStyle), lettering};
}

Lettering OdsStyles::textLettering(std::string_view name, Lettering outer) const
{
    const Style style = inherited(m_textStyles, name);
    return {style.height.value_or(outer.height), style.isStruck.value_or(outer.isStruck)};
}

bool OdsStyles::hasNoHeight(std::string_view rowStyle) const
{
    const auto found = m_rowStyles.find(rowStyle);
    return found != m_rowStyles.end() && found->second.hasNoHeight;
}

} // namespace cupel
