#include "core/read/html/tags.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <bitset>

namespace cupel {
namespace {

constexpr auto usedAttributes = std::to_array<std::string_view>(
    {"class", "style", "colspan", "rowspan", "id", "hidden", "span", "title", "x:num", "x:str", "x:bool", "x:err",
     "sdval", "alt", "type", "value", "checked", "selected"});

std::string_view takeUntil(std::string_view& html, std::string_view stops, size_t from = 0)
{
    const std::string_view taken = html.substr(0, html.find_first_of(stops, from));
    html.remove_prefix(taken.size());
    return taken;
}

void skipHtmlSpaces(std::string_view& html)
{
    html.remove_prefix(std::min(html.find_first_not_of(htmlSpaces), html.size()));
}

/// What follows an attribute's name, with its quotes.
std::string_view takeAttributeValue(std::string_view& html)
{
    skipHtmlSpaces(html);
    if (!consume(html, "="))
        return {};
    skipHtmlSpaces(html);
    if (!html.starts_with('"') && !html.starts_with('\''))
        return takeUntil(html, " \t\r\n\f<>");
    const std::string_view value = html.substr(0, std::min(html.find(html.front(), 1), html.size() - 1) + 1);
    html.remove_prefix(value.size());
    return value;
}

} // namespace

TagKind kindOfTag(GumboTag tag)
{
    static const auto kinds = [] {
        std::array<TagKind, GUMBO_TAG_LAST + 1> all{};
        all.fill(TagKind::Other);
        const auto set = [&](TagKind kind, const char* names) {
            for (const QByteArray& name : QByteArray(names).split(' '))
                all.at(gumbo_tag_enum(name.constData())) = kind;
        };
        set(TagKind::Inline, "span sup sub del ins label select option optgroup textarea");
        set(TagKind::Formatting, "a b big code em font i s small strike strong tt u");
        set(TagKind::Block, "address article aside blockquote center dd details div dl dt fieldset figcaption figure "
                            "footer header li main nav ol p pre section summary ul");
        set(TagKind::Heading, "h1 h2 h3 h4 h5 h6");
        set(TagKind::Void, "br hr img input");
        set(TagKind::TablePart, "table caption colgroup col thead tbody tfoot tr td th");
        set(TagKind::Unshown, "script style title template svg math iframe noframes noembed datalist");
        set(TagKind::Ignored, "html head body form frameset frame meta link base basefont bgsound area embed image "
                              "isindex keygen param source spacer track wbr");
        all[GUMBO_TAG_UNKNOWN] = TagKind::Other;
        return all;
    }();
    return kinds.at(tag);
}

WrittenTag takeTag(std::string_view& html)
{
    WrittenTag written;
    html.remove_prefix(1);
    written.isEnd = consume(html, "/");
    written.name = takeUntil(html, " \t\r\n\f/<>");
    std::ranges::transform(written.name, written.name.begin(), lowerAscii);
    if (std::ranges::all_of(written.name, [](char c) { return isLetter(c) || isDigit(c); }))
        written.tag = gumbo_tag_enum(written.name.c_str());
    std::bitset<usedAttributes.size()> seen;
    for (skipHtmlSpaces(html); !html.empty() && html.front() != '<'; skipHtmlSpaces(html)) {
        written.closesItself = consume(html, "/>");
        written.isWhole = written.closesItself || consume(html, ">");
        if (written.isWhole)
            break;
        if (consume(html, "/"))
            continue;
        const std::string_view name = takeUntil(html, " \t\r\n\f/<>=", 1);
        const std::string_view value = takeAttributeValue(html);
        const auto isNamed = [&](std::string_view used) { return equalsIgnoringCase(used, name); };
        const size_t index = std::ranges::find_if(usedAttributes, isNamed) - usedAttributes.begin();
        if (index < seen.size() && !seen[index]) {
            seen.set(index);
            written.attributes.append(" ").append(name).append(value.empty() ? "" : "=").append(value);
        }
    }
    return written;
}

size_t findIgnoringCase(std::string_view text, std::string_view word)
{
    const auto found = std::ranges::search(text, word, {}, lowerAscii);
    return found.empty() ? std::string_view::npos : found.begin() - text.begin();
}

} // namespace cupel
