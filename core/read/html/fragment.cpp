#include "core/read/html/fragment.h"

#include "core/base/text.h"
#include "core/read/html/html_limits.h"
#include "core/read/html/markup.h"
#include "core/read/html/tags.h"

#include <csetjmp>

namespace cupel {
namespace {

struct GumboAllowance {
    std::pmr::memory_resource* memory = nullptr;
    size_t bytesLeft = 0;
    std::jmp_buf exit{};
};

/// Gumbo cannot be told to stop, and takes no failure from its allocator. Only its own C frames are jumped over.
void* allocateForGumbo(void* context, size_t bytes)
{
    auto& allowance = *static_cast<GumboAllowance*>(context);
    if (bytes > allowance.bytesLeft)
        std::longjmp(allowance.exit, 1);
    allowance.bytesLeft -= bytes;
    return allowance.memory->allocate(std::max<size_t>(bytes, 1), alignof(void*));
}

/// Null if the allowance runs out.
const GumboOutput* parseWithin(GumboAllowance& allowance, std::string_view markup)
{
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocateForGumbo;
    options.deallocator = [](void*, void*) {};
    options.userdata = &allowance;
    options.max_errors = 0;
    if (setjmp(allowance.exit) != 0)
        return nullptr;
    return gumbo_parse_with_options(&options, markup.data(), markup.size());
}

} // namespace

Result<HtmlFragment> HtmlFragment::parse(std::string_view markup)
{
    // Twice what a page of nothing but short cells takes.
    constexpr size_t bytesPerByte = 250;
    if (markup.size() > limits::pageFragmentBytes)
        return fail(tr("The web page has more than %1 MiB in one row, or outside its long tables, which is the limit.")
                        .arg(limits::pageFragmentBytes / limits::mebibyte),
                    tr("Ask the vendor for the table as xlsx or CSV."));
    HtmlFragment fragment;
    fragment.m_memory = std::make_unique<std::pmr::monotonic_buffer_resource>();
    GumboAllowance allowance{fragment.m_memory.get(),
                             std::min(limits::mebibyte + markup.size() * bytesPerByte, limits::wholeFileBytes)};
    const GumboOutput* output = parseWithin(allowance, markup);
    if (output == nullptr)
        return fail(tr("The web page has too many elements, or leaves too many open, to be held in memory."),
                    tr("Ask the vendor for the table as xlsx or CSV."));
    fragment.m_root = output->root;
    return fragment;
}

std::span<const GumboNode* const> childrenOf(const GumboNode& node)
{
    const GumboVector& children = node.v.element.children;
    return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
}

std::optional<std::string_view> attributeOf(const GumboNode& node, const char* name)
{
    const GumboAttribute* found = gumbo_get_attribute(&node.v.element.attributes, name);
    return found != nullptr ? std::optional<std::string_view>(found->value) : std::nullopt;
}

std::string_view elementName(const GumboNode& node)
{
    const std::string_view parsed = gumbo_normalized_tagname(node.v.element.tag);
    return isElement(node, GUMBO_TAG_SPAN) ? attributeOf(node, Markup::nameAttribute).value_or(parsed) : parsed;
}

bool hasClass(const GumboNode& node, std::string_view name)
{
    for (std::string_view classes = attributeOf(node, "class").value_or(""); !classes.empty();)
        if (equalsIgnoringCase(takeHtmlWord(classes), name))
            return true;
    return false;
}

std::string_view takeHtmlWord(std::string_view& text)
{
    text.remove_prefix(std::min(text.find_first_not_of(htmlSpaces), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(htmlSpaces));
    text.remove_prefix(word.size());
    return word;
}

} // namespace cupel
