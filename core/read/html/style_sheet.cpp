#include "core/read/html/style_sheet.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {

void StyleSheet::add(std::string_view css)
{
    const std::string plain = withoutCssComments(css);
    for (std::string_view rest = plain; !rest.empty();) {
        char stop = 0;
        std::string_view selectors = trimmed(takeCssUntil(rest, "{;}", &stop));
        if (stop != '{')
            continue;
        const std::string media = selectors.starts_with('@') ? inLowerAscii(selectors) : std::string();
        // Its rules are read as if it were not there, and its `}` is passed over.
        if (media == "@media screen" || media == "@media all")
            continue;
        const std::string_view block = takeCssUntil(rest, "}");
        const CssDeclarations declared = media.empty() ? parseDeclarations(block, m_formats) : CssDeclarations();
        while (!selectors.empty() && (declared.normal != CssStyle() || declared.important != CssStyle()))
            addRule(inLowerAscii(takeCssUntil(selectors, ",")), declared);
    }
}

void StyleSheet::addRule(std::string_view selector, const CssDeclarations& declared)
{
    constexpr size_t mostMarks = 12;
    selector = trimmed(selector);
    for (const auto& [name, side] :
         {std::pair<std::string_view, std::optional<std::string> CssStyle::*>(":before", &CssStyle::before),
          {":after", &CssStyle::after}}) {
        if (!selector.ends_with(name) || !declared.normal.content)
            continue;
        selector.remove_suffix(name.size());
        CssDeclarations beside;
        beside.normal.*side = declared.normal.content;
        return addRule(selector.substr(0, selector.size() - (selector.ends_with(':') ? 1 : 0)), beside);
    }
    if (selector.find_first_of(":[+~*\\") != std::string_view::npos)
        return;
    Rule rule{.declared = declared};
    size_t markCount = 0;
    for (bool isChild = false; !selector.empty(); isChild = true) {
        std::string_view words = takeCssUntil(selector, ">");
        for (std::string_view word; !(word = takeHtmlWord(words)).empty();) {
            rule.compounds.push_back({.isChild = std::exchange(isChild, false)});
            while (!word.empty()) {
                const std::string_view mark = word.substr(0, word.find_first_of(".#", 1));
                rule.specificity += mark.front() == '#' ? 10'000 : mark.front() == '.' ? 100 : 1;
                rule.compounds.back().marks.emplace_back(mark);
                word.remove_prefix(mark.size());
                if (++markCount > mostMarks)
                    return;
            }
        }
    }
    if (rule.compounds.empty())
        return;
    m_rulesByMark[rule.compounds.back().marks.back()].push_back(m_rules.size());
    m_rules.push_back(std::move(rule));
}

bool StyleSheet::fits(const Compound& compound, const GumboNode& element)
{
    const std::string_view id = attributeOf(element, "id").value_or("");
    m_stepsLeft -= 1 + (std::ssize(id) + std::ssize(attributeOf(element, "class").value_or(""))) / 16;
    return std::ranges::all_of(compound.marks, [&](std::string_view mark) {
        if (consume(mark, "."))
            return hasClass(element, mark);
        return consume(mark, "#") ? equalsIgnoringCase(id, mark) : elementName(element) == mark;
    });
}

bool StyleSheet::fits(std::span<const Compound> compounds, std::span<const GumboNode* const> path)
{
    // A run of compounds that are each other's children is fitted as near to the element as it can be.
    for (bool isLast = true; !compounds.empty(); isLast = false) {
        size_t length = 1;
        while (length < compounds.size() && compounds[compounds.size() - length].isChild)
            ++length;
        const auto fitsElement = [&](const Compound& compound, const GumboNode* node) { return fits(compound, *node); };
        while (path.size() < length || !std::ranges::equal(compounds.last(length), path.last(length), fitsElement)) {
            if (isLast || path.size() <= length)
                return false;
            path = path.first(path.size() - 1);
        }
        compounds = compounds.first(compounds.size() - length);
        path = path.first(path.size() - length);
    }
    return true;
}

CssStyle StyleSheet::styleOf(std::span<const GumboNode* const> path)
{
    constexpr int stepsPerElement = 200;
    m_stepsLeft += stepsPerElement;
    const GumboNode& element = *path.back();
    std::vector<std::string> marks{std::string(elementName(element))};
    for (std::string_view classes = attributeOf(element, "class").value_or(""); !classes.empty();)
        marks.push_back('.' + inLowerAscii(takeHtmlWord(classes)));
    if (const std::optional<std::string_view> id = attributeOf(element, "id"))
        marks.push_back('#' + inLowerAscii(*id));
    std::ranges::sort(marks);
    marks.erase(std::unique(marks.begin(), marks.end()), marks.end());

    std::vector<std::pair<int64_t, size_t>> fitting;
    for (const std::string& mark : marks)
        if (const auto found = m_rulesByMark.find(mark); found != m_rulesByMark.end())
            for (const size_t index : found->second)
                if (!isExhausted() && fits(m_rules[index].compounds, path))
                    fitting.emplace_back(m_rules[index].specificity, index);
    std::ranges::sort(fitting);

    const CssDeclarations own = parseDeclarations(attributeOf(element, "style").value_or(""), m_formats);
    CssStyle style;
    if (attributeOf(element, "hidden"))
        style.display = CssStyle::Display::None;
    for (const auto level : {&CssDeclarations::normal, &CssDeclarations::important}) {
        for (const auto& [specificity, index] : fitting)
            style.overrideWith(m_rules[index].declared.*level);
        style.overrideWith(own.*level);
    }
    return style;
}

} // namespace cupel
