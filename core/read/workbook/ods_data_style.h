#pragma once

#include "core/read/workbook/xml_part.h"

#include <map>
#include <vector>

namespace cupel {

/// Restates an OpenDocument data style as a section of an Excel format code, so that all workbooks follow one set of
/// rules. Names are local names.
class OdsDataStyle {
public:
    /// Another data style, which is used for the values that meet a condition.
    struct Choice {
        /// `[>=0]`.
        std::string condition;
        std::string style;
    };

    static bool isNamed(std::string_view element);

    OdsDataStyle() = default;
    OdsDataStyle(std::string_view element, const XmlAttributes& attributes);

    // For the elements in it.
    void begin(std::string_view name, const XmlAttributes& attributes);
    void end(std::string_view name);
    Status add(std::string_view piece) { return m_literal ? appendCellText(*m_literal, piece) : Status(); }

    std::string code() const { return m_isForText && !m_showsText ? "@" : m_code; }
    const std::vector<Choice>& choices() const { return m_choices; }

private:
    void addChoice(const XmlAttributes& attributes);
    void endNumber();

    std::string m_code;
    std::vector<Choice> m_choices;
    bool m_isPercentage = false;
    bool m_isForText = false;
    bool m_showsText = false;

    std::optional<std::string> m_literal;
    // The number that is being read, and the text in it by how many digits stand to its right.
    std::string m_digits;
    std::map<size_t, std::string> m_embedded;
    size_t m_position = 0;
};

} // namespace cupel
