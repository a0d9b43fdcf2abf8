#pragma once

#include "core/read/html/css.h"
#include "core/read/html/fragment.h"

#include <unordered_map>

namespace cupel {

/// The rules of a page's own style sheets that bear on values. A selector may have names, classes and ids, of an
/// element and of its ancestors. Other selectors, and rules for some media only, are passed over.
class StyleSheet {
public:
    void add(std::string_view css);

    /// The style of the last element of `path`, whose others are its ancestors.
    CssStyle styleOf(std::span<const GumboNode* const> path);

    /// The rules took far more comparing than any real page's, and the last style is not to be trusted.
    bool isExhausted() const { return m_stepsLeft < 0; }

private:
    /// What one element must have, in lower case: `td`, `.old`, `#total`.
    struct Compound {
        std::vector<std::string> marks;
        /// The compound before it must fit the parent, not any ancestor.
        bool isChild = false;
    };

    struct Rule {
        std::vector<Compound> compounds;
        int64_t specificity = 0;
        CssDeclarations declared;
    };

    void addRule(std::string_view selector, const CssDeclarations& declared);
    bool fits(const Compound& compound, const GumboNode& element);
    bool fits(std::span<const Compound> compounds, std::span<const GumboNode* const> path);

    CssFormats m_formats;
    std::vector<Rule> m_rules;
    /// The rules, by the last mark of their selectors.
    std::unordered_map<std::string, std::vector<size_t>> m_rulesByMark;
    int64_t m_stepsLeft = 10'000'000;
};

} // namespace cupel
