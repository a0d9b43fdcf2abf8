#include "core/read/workbook/xlsx_text.h"

#include "core/base/text.h"

#include <charconv>
#include <optional>

namespace cupel {
namespace {

constexpr size_t escapeBytes = 7;

std::optional<char16_t> leadingEscape(std::string_view text)
{
    if (text.size() < escapeBytes || !text.starts_with("_x") || text[escapeBytes - 1] != '_')
        return std::nullopt;
    uint16_t unit = 0;
    const char* end = &text[escapeBytes - 1];
    return std::from_chars(&text[2], end, unit, 16).ptr == end ? std::optional<char16_t>(unit) : std::nullopt;
}

} // namespace

void unescapeXlsx(std::string& text, size_t start)
{
    start = text.find("_x", start);
    if (start == std::string::npos)
        return;
    const std::string escaped = text.substr(start);
    text.resize(start);
    for (std::string_view rest = escaped; !rest.empty();) {
        // Neighbours are converted together, since two may make one character.
        QString units;
        for (; const std::optional<char16_t> unit = leadingEscape(rest); rest.remove_prefix(escapeBytes))
            units += QChar(*unit);
        if (units.isEmpty()) {
            text += rest.front();
            rest.remove_prefix(1);
        } else {
            text += units.toStdString();
        }
    }
}

void readFontProperty(std::string_view name, const XmlAttributes& attributes, Lettering& lettering)
{
    if (name == "strike") {
        lettering.isStruck = isTrue(attributes.find("val").value_or("1"));
    } else if (name == "vertAlign") {
        const std::optional<std::string_view> align = attributes.find("val");
        lettering.height = align == "superscript" ? Lettering::Height::Raised
                           : align == "subscript" ? Lettering::Height::Lowered
                                                  : Lettering::Height::Normal;
    }
}

void RichText::begin(std::string_view name, const XmlAttributes& attributes)
{
    // A run with properties takes nothing from the cell's font.
    if (name == "r" && !m_runs.empty() && m_runs.back().start == m_text.size())
        m_runs.back().lettering.reset();
    else if (name == "r")
        m_runs.push_back({m_text.size()});
    else if (name == "rPr" && !m_runs.empty())
        m_runs.back().lettering.emplace();
    else if (!m_runs.empty() && m_runs.back().lettering)
        readFontProperty(name, attributes, *m_runs.back().lettering);
    if (name == "rPh")
        m_isPhonetic = true;
    m_isInRun = name == "t" && !m_isPhonetic;
    m_runStart = m_text.size();
}

void RichText::end(std::string_view name)
{
    if (name == "rPh")
        m_isPhonetic = false;
    if (m_isInRun)
        unescapeXlsx(m_text, m_runStart);
    m_isInRun = false;
}

} // namespace cupel
