#pragma once

#include "core/base/result.h"

#include <gumbo.h>

#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

namespace cupel {

/// Gumbo's tree of some screened markup.
class HtmlFragment {
public:
    /// Refuses markup that is too long, or whose tree would be out of all proportion to it.
    static Result<HtmlFragment> parse(std::string_view markup);

    const GumboNode& root() const { return *m_root; }

private:
    /// Holds the whole tree, which is thus freed at once and without recursion.
    std::unique_ptr<std::pmr::monotonic_buffer_resource> m_memory;
    const GumboNode* m_root = nullptr;
};

// These take an element.
std::span<const GumboNode* const> childrenOf(const GumboNode& node);
std::optional<std::string_view> attributeOf(const GumboNode& node, const char* name);
/// As the page has it, in lower case.
std::string_view elementName(const GumboNode& node);
bool hasClass(const GumboNode& node, std::string_view name);

/// Takes the first word of `text`; empty if there is none.
std::string_view takeHtmlWord(std::string_view& text);

inline bool isElement(const GumboNode& node, GumboTag tag)
{
    return node.type == GUMBO_NODE_ELEMENT && node.v.element.tag == tag;
}

} // namespace cupel
