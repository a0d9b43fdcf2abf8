#include "core/read/workbook/ods_data_style.h"

#include "core/read/workbook/value_speller.h"

namespace cupel {
namespace {

constexpr int mostPadding = 64;
constexpr size_t longestCode = 1024;
constexpr size_t mostChoices = 8;

std::string digitsCode(const XmlAttributes& attributes)
{
    const auto count = [&](std::string_view name, int absent) {
        return std::min(parseCount(attributes.find(name)).value_or(absent), mostPadding);
    };
    const int decimals = count("decimal-places", 0);
    const bool isScaled = attributes.find("display-factor").value_or("1") != "1";
    const int zeros = count("min-integer-digits", 1);
    std::string code(zeros, '0');
    if (zeros == 0 || decimals > 0 || isTrue(attributes.find("grouping")))
        code.insert(0, "#");
    if (decimals > 0)
        code.append(".").append(count("min-decimal-places", decimals), '0');
    return isScaled ? code + ',' : code;
}

/// In a percentage style, `%` is no mere text: it multiplies by 100.
std::string quotedForCode(std::string_view text, bool isPercentage)
{
    std::string code = "\"";
    for (const char c : text) {
        if (c == '"')
            code += R"("\"")";
        else if (c == '%' && isPercentage)
            code += R"("%")";
        else
            code += c;
    }
    return code + '"';
}

} // namespace

bool OdsDataStyle::isNamed(std::string_view element)
{
    return element == "number-style" || element == "currency-style" || element == "percentage-style" ||
           element == "date-style" || element == "time-style" || element == "text-style";
}

OdsDataStyle::OdsDataStyle(std::string_view element, const XmlAttributes& attributes)
    : m_code(attributes.find("truncate-on-overflow") == "false" ? "[h]" : ""),
      m_isPercentage(element == "percentage-style"), m_isForText(element == "text-style")
{
}

void OdsDataStyle::begin(std::string_view name, const XmlAttributes& attributes)
{
    if (name == "map") {
        addChoice(attributes);
    } else if (m_code.size() >= longestCode) {
        return;
    } else if (name == "number") {
        m_digits = digitsCode(attributes);
    } else if (name == "scientific-number" || name == "fraction") {
        m_code += '#';
    } else if (name == "year" || name == "month" || name == "day" || name == "day-of-week") {
        m_code += 'd';
    } else if (name == "hours" || name == "minutes" || name == "seconds") {
        m_code += 'h';
    } else if (name == "text-content") {
        m_code += '@';
        m_showsText = true;
    } else if (name == "text-properties" && attributes.find("color")) {
        m_code += "[Red]";
    } else if (name == "text" || name == "embedded-text" || name == "currency-symbol") {
        m_literal.emplace();
        m_position = parseCount(attributes.find("position")).value_or(0);
    }
}

void OdsDataStyle::end(std::string_view name)
{
    if (name == "number")
        endNumber();
    if (!m_literal)
        return;
    if (name == "embedded-text")
        m_embedded[m_position] += quotedForCode(*m_literal, false);
    else if (name == "currency-symbol" && m_literal->find_first_of("]-") == std::string::npos)
        m_code += "[$" + *m_literal + ']';
    else
        m_code += quotedForCode(*m_literal, m_isPercentage);
    m_literal.reset();
}

void OdsDataStyle::addChoice(const XmlAttributes& attributes)
{
    QString test = toQString(attributes.find("condition").value_or("")).remove(' ').replace("!=", "<>");
    if (test.startsWith("value()") && m_choices.size() < mostChoices)
        m_choices.push_back({'[' + test.remove("value()").toStdString() + ']',
                             std::string(attributes.find("apply-style-name").value_or(""))});
}

void OdsDataStyle::endNumber()
{
    const size_t units = std::min(m_digits.find_first_of(".,"), m_digits.size());
    for (const auto& [position, text] : m_embedded)
        m_digits.insert(units - std::min(position, units), text);
    m_code += std::exchange(m_digits, {});
    m_embedded.clear();
}

} // namespace cupel
