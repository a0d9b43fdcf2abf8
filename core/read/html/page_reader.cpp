#include "core/read/html/page_reader.h"

#include "core/base/decimal.h"
#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/read/html/html_limits.h"
#include "core/read/html/stored_value.h"
#include "core/read/html/tags.h"
#include "core/read/html/text_flow.h"

#include <algorithm>

namespace cupel {
namespace {

/// What an element hands down to its content.
struct InheritedLook {
    Lettering lettering;
    bool isUndisplayed = false;
    bool isInvisible = false;
    bool keepsSpaces = false;
};

/// Where the content of a page or a cell goes.
struct PageContent {
    TextFlow shown;
    TextFlow hidden;
    std::optional<std::string> comment;
    /// What its pictures stand for, which counts if there is no text.
    std::string pictures;
    /// Those of the elements in it.
    std::string tooltips;
    bool isCell = false;
};

/// As a browser reads it: the digits at its start, or else `absent`.
int spanIn(const GumboNode& node, const char* name, int absent, int most)
{
    std::string_view text = trimmed(attributeOf(node, name).value_or(""));
    consume(text, "+");
    int span = 0;
    for (size_t i = 0; i < text.size() && isDigit(text[i]); ++i)
        span = std::min(span * 10 + text[i] - '0', most);
    return !text.empty() && isDigit(text.front()) ? span : absent;
}

/// An item of a menu is a link and nothing else.
bool isMenuItem(const GumboNode& node)
{
    return isElement(node, GUMBO_TAG_LI) && std::ranges::all_of(childrenOf(node), [](const GumboNode* child) {
               return child->type == GUMBO_NODE_WHITESPACE || isElement(*child, GUMBO_TAG_A);
           });
}

/// The option that a closed list shows.
const GumboNode* chosenOption(const GumboNode& list, const GumboNode* chosen = nullptr)
{
    for (const GumboNode* child : childrenOf(list)) {
        if (isElement(*child, GUMBO_TAG_OPTGROUP))
            chosen = chosenOption(*child, chosen);
        else if (isElement(*child, GUMBO_TAG_OPTION) && (chosen == nullptr || attributeOf(*child, "selected")))
            chosen = child;
    }
    return chosen;
}

std::string_view textOfInput(const GumboNode& input)
{
    const std::string type = inLowerAscii(attributeOf(input, "type").value_or(""));
    if (type == "checkbox" || type == "radio")
        return ValueSpeller::boolean(attributeOf(input, "checked").has_value()).text;
    const bool showsNoValue = type == "hidden" || type == "password" || type == "submit" || type == "button" ||
                              type == "reset" || type == "image" || type == "file";
    return showsNoValue ? "" : attributeOf(input, "value").value_or("");
}

/// What a tooltip or a picture adds to a bare number, if it bears on the value.
std::optional<std::string> saidBeside(std::string_view shown, std::string_view tooltip, const PageContent& content)
{
    static const QRegularExpression telling = WordList("tooltips that bear on a value").pattern();
    static const Pattern bare(R"([£$€]? ?\d[\d.,]* ?%?)");
    if (tooltip.empty() && content.tooltips.empty() && content.pictures.empty())
        return std::nullopt;
    const std::string tips = std::string(tooltip) + content.tooltips;
    if (bare.matchesWhole(shown) && toQString(trimmed(tips)).contains(telling))
        return std::string(trimmed(tips));
    if (const QString pictured = toQString(content.pictures).trimmed();
        bare.matchesWhole(shown) && pictured.contains(telling))
        return tr("A picture says: %1").arg(pictured).toStdString();
    return std::nullopt;
}

class PageReader {
public:
    PageReader(const Markup& markup, PageContext& context)
        : m_markup(markup), m_context(context), m_speller(context.epoch)
    {
    }

    Result<HtmlBlocks> read()
    {
        CUPEL_ASSIGN(const HtmlFragment body, HtmlFragment::parse(m_markup.body));
        PageContent page;
        CUPEL_TRY(visit(body.root(), {}, page));
        return page.shown.takeBlocks();
    }

private:
    /// Calls `use` with the element's style, while the element is the last of m_path.
    template <class Use>
    Status within(const GumboNode& element, Use use)
    {
        // Gumbo opens a few elements that the screen did not count.
        if (m_path.size() > limits::pageDepth + 10)
            return nestedTooDeeply();
        m_path.push_back(&element);
        const CssStyle style = m_context.styles.styleOf(m_path);
        if (m_context.styles.isExhausted())
            return fail(tr("The web page has too many style rules for each of its elements."),
                        tr("Ask the vendor for the table as xlsx or CSV."));
        CUPEL_TRY(use(style));
        m_path.pop_back();
        return {};
    }

    InheritedLook lookOf(const GumboNode& element, const CssStyle& style, InheritedLook look) const
    {
        using enum Lettering::Height;
        const GumboTag tag = element.v.element.tag;
        const bool isStruck =
            style.isStruck.value_or(tag == GUMBO_TAG_S || tag == GUMBO_TAG_STRIKE || tag == GUMBO_TAG_DEL);
        // In a browser, nothing takes away an ancestor's line. In Excel, a part's font replaces the cell's.
        look.lettering.isStruck = isStruck || (look.lettering.isStruck && !(m_markup.isFromExcel && style.isStruck));
        if (tag == GUMBO_TAG_SUP || tag == GUMBO_TAG_SUB)
            look.lettering.height = tag == GUMBO_TAG_SUP ? Raised : Lowered;
        else if (style.height.value_or(Normal) != Normal && kindOfTag(tag) != TagKind::TablePart)
            look.lettering.height = *style.height;
        look.isInvisible = style.isInvisible.value_or(look.isInvisible);
        look.keepsSpaces = style.keepsSpaces.value_or(look.keepsSpaces || tag == GUMBO_TAG_PRE);
        return look;
    }

    Status visitChildren(const GumboNode& element, const InheritedLook& look, PageContent& content)
    {
        for (const GumboNode* child : childrenOf(element))
            CUPEL_TRY(visit(*child, look, content));
        return {};
    }

    /// With the text that a style sheet puts around it.
    Status visitContent(const GumboNode& element, const CssStyle& style, const InheritedLook& look,
                        PageContent& content)
    {
        if (style.before && content.isCell)
            flowFor(look, content).add(*style.before, look.lettering);
        CUPEL_TRY(visitChildren(element, look, content));
        if (style.after && content.isCell)
            flowFor(look, content).add(*style.after, look.lettering);
        return {};
    }

    static TextFlow& flowFor(const InheritedLook& look, PageContent& content)
    {
        return look.isUndisplayed || look.isInvisible ? content.hidden : content.shown;
    }

    Status visit(const GumboNode& node, const InheritedLook& outer, PageContent& content)
    {
        if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE)
            flowFor(outer, content).add(node.v.text.text, outer.lettering, outer.keepsSpaces);
        if (node.type != GUMBO_NODE_ELEMENT || (!content.isCell && isMenuItem(node)) || isElement(node, GUMBO_TAG_NAV))
            return {};
        // Excel marks a comment with its number, and lists the comments after the table. LibreOffice puts it here.
        if (hasClass(node, "msocomanch") || elementName(node) == "comment")
            return readComment(node, content);
        if (hasClass(node, "msocomtxt") || elementName(node) == "rt" || elementName(node) == "rp")
            return {};
        return within(node, [&](const CssStyle& style) {
            InheritedLook look = lookOf(node, style, outer);
            // Excel hides the part of a text that its column is too narrow for.
            const bool isClipped = m_markup.isFromExcel && content.isCell && isElement(node, GUMBO_TAG_SPAN);
            look.isUndisplayed |= style.display == CssStyle::Display::None && !isClipped;
            return visitElement(node, style, look, content);
        });
    }

    Status visitElement(const GumboNode& element, const CssStyle& style, const InheritedLook& look,
                        PageContent& content)
    {
        TextFlow& flow = flowFor(look, content);
        const GumboTag tag = element.v.element.tag;
        const TagKind kind = kindOfTag(tag);
        if (tag == GUMBO_TAG_TABLE)
            return readTable(element, look, content);
        if (tag == GUMBO_TAG_SELECT) {
            const GumboNode* option = chosenOption(element);
            return option != nullptr ? visitChildren(*option, look, content) : Status();
        }
        const bool isBlock =
            style.display ? style.display == CssStyle::Display::Block : kind == TagKind::Block || tag == GUMBO_TAG_HR;
        if (const std::optional<std::string_view> tip = content.isCell ? attributeOf(element, "title") : std::nullopt)
            content.tooltips.append(" ").append(*tip);
        if (tag == GUMBO_TAG_BR)
            flow.addLineBreak();
        else if (tag == GUMBO_TAG_INPUT && content.isCell)
            flow.add(textOfInput(element), look.lettering);
        else if (tag == GUMBO_TAG_IMG && &flow == &content.shown)
            content.pictures.append(" ").append(attributeOf(element, "alt").value_or(""));
        else if (kind == TagKind::Heading)
            flow.endBlock();
        else if (isBlock && tag != GUMBO_TAG_DD)
            flow.endLine();
        CUPEL_TRY(visitContent(element, style, look, content));
        if (kind == TagKind::Heading)
            flow.endBlock(true);
        else if (tag == GUMBO_TAG_DT)
            flow.add(flow.endsWith(':') ? " " : ": ", {});
        else if (isBlock)
            flow.endLine();
        return {};
    }

    Status readComment(const GumboNode& element, PageContent& content)
    {
        content.comment.emplace();
        if (isElement(element, GUMBO_TAG_A))
            return {};
        return within(element, [&](const CssStyle&) -> Status {
            PageContent comment;
            CUPEL_TRY(visitChildren(element, {}, comment));
            content.comment = joinedText(comment.shown.takeBlocks());
            return {};
        });
    }

    Status readTable(const GumboNode& element, const InheritedLook& outer, PageContent& content)
    {
        const auto table = std::make_shared<HtmlTable>();
        table->isHidden = outer.isUndisplayed || outer.isInvisible;
        const InheritedLook look{.lettering = outer.lettering, .keepsSpaces = outer.keepsSpaces};
        // The first head is shown first and the first foot last, wherever they are written.
        std::vector<const GumboNode*> parts(childrenOf(element).begin(), childrenOf(element).end());
        std::erase_if(parts, [](const GumboNode* part) { return part->type != GUMBO_NODE_ELEMENT; });
        const auto tagOf = [](const GumboNode* part) { return part->v.element.tag; };
        if (const auto head = std::ranges::find(parts, GUMBO_TAG_THEAD, tagOf); head != parts.end())
            std::rotate(parts.begin(), head, head + 1);
        if (const auto foot = std::ranges::find(parts, GUMBO_TAG_TFOOT, tagOf); foot != parts.end())
            std::rotate(foot, foot + 1, parts.end());
        int64_t column = 0;
        for (int group = 0; group < std::ssize(parts); ++group) {
            const GumboNode& part = *parts[group];
            CUPEL_TRY(within(part, [&](const CssStyle& style) -> Status {
                if (isElement(part, GUMBO_TAG_COLGROUP))
                    return readColumns(part, isHiddenBy(style), column, *table);
                if (!isElement(part, GUMBO_TAG_CAPTION))
                    return readRows(part, {.group = group, .isHidden = isHiddenBy(style)}, lookOf(part, style, look),
                                    *table, content);
                PageContent caption;
                CUPEL_TRY(visitChildren(part, look, caption));
                table->caption = joinedText(caption.shown.takeBlocks());
                return {};
            }));
        }
        table->isData = holdsRecords(*table);
        content.shown.addTable(table);
        return {};
    }

    /// A number that is padded so that it sorts as text.
    static bool isSortKeyOf(std::string_view hidden, std::string_view shown)
    {
        return !shown.empty() && isDigit(shown.front()) &&
               hidden.find_first_not_of("0123456789.") == std::string_view::npos &&
               (hidden == shown || (hidden.size() > 1 && hidden[0] == '0' && isDigit(hidden[1])));
    }

    static bool isHiddenBy(const CssStyle& style)
    {
        return style.display == CssStyle::Display::None || style.isInvisible.value_or(false);
    }

    /// For a `colgroup` or a `col`.
    Status readColumns(const GumboNode& element, bool isHidden, int64_t& column, HtmlTable& table)
    {
        const int64_t first = column;
        for (const GumboNode* child : childrenOf(element))
            if (isElement(*child, GUMBO_TAG_COL))
                CUPEL_TRY(within(*child, [&](const CssStyle& style) {
                    return readColumns(*child, !isHidden && isHiddenBy(style), column, table);
                }));
        if (column == first)
            column += std::max(spanIn(element, "span", 1, mostColumnSpan), 1);
        if (isHidden)
            table.hiddenColumns.emplace_back(first, column - first);
        return {};
    }

    /// Each row starts as `ofGroup`. Text that is in no cell goes `around` the table.
    Status readRows(const GumboNode& group, const HtmlRow& ofGroup, const InheritedLook& look, HtmlTable& table,
                    PageContent& around)
    {
        constexpr size_t previewRows = 2000;
        for (const GumboNode* row : childrenOf(group)) {
            if (m_context.isPreview && table.rows.size() >= previewRows)
                break;
            if (!isElement(*row, GUMBO_TAG_TR))
                continue;
            if (const std::optional<int> run = parseCount(attributeOf(*row, Markup::runAttribute)))
                CUPEL_TRY(readRun(m_markup.rowRuns.at(*run), ofGroup, look, table, around));
            else
                CUPEL_TRY(
                    within(*row, [&](const CssStyle& style) { return readRow(*row, style, ofGroup, look, table); }));
        }
        return {};
    }

    Status readRun(std::string_view rows, const HtmlRow& ofGroup, const InheritedLook& look, HtmlTable& table,
                   PageContent& around)
    {
        CUPEL_TRY(m_context.mayGoOn());
        CUPEL_ASSIGN(const HtmlFragment run, HtmlFragment::parse(rows));
        for (const GumboNode* node : childrenOf(*childrenOf(run.root()).back())) {
            if (!isElement(*node, GUMBO_TAG_TABLE)) {
                CUPEL_TRY(visit(*node, look, around));
                continue;
            }
            for (const GumboNode* group : childrenOf(*node))
                if (isElement(*group, GUMBO_TAG_TBODY))
                    CUPEL_TRY(readRows(*group, ofGroup, look, table, around));
        }
        return {};
    }

    Status readRow(const GumboNode& element, const CssStyle& style, HtmlRow row, const InheritedLook& outer,
                   HtmlTable& table)
    {
        InheritedLook look = lookOf(element, style, outer);
        look.isInvisible = false;
        row.isHidden |= isHiddenBy(style);
        row.height = style.rowCount;
        row.firstCell = table.cells.size();
        for (const GumboNode* cell : childrenOf(element))
            if (isElement(*cell, GUMBO_TAG_TD) || isElement(*cell, GUMBO_TAG_TH))
                CUPEL_TRY(within(*cell, [&](const CssStyle& own) { return readCell(*cell, own, look, table); }));
        row.endCell = table.cells.size();
        table.rows.push_back(row);
        return {};
    }

    Status readCell(const GumboNode& element, const CssStyle& style, const InheritedLook& outer, HtmlTable& table)
    {
        const InheritedLook look = lookOf(element, style, outer);
        PageContent content{.isCell = true};
        CUPEL_TRY(visitContent(element, style, look, content));
        HtmlBlocks blocks = content.shown.takeBlocks();
        std::string shown = joinedText(blocks);
        if (shown.empty())
            shown = trimmed(content.pictures);
        const CellText value =
            content.shown.hasLettering() ? CellText{shown} : storedValue(element, shown, style.format, m_speller);
        // The text of a nested table is held again for each table around it.
        m_textBytes += value.text.size();
        if (m_textBytes > limits::wholeFileBytes)
            return fail(tr("The web page has too much text to hold in memory."), tr("Split it, or ask for it as CSV."));

        const size_t cell = table.cells.size();
        table.texts.append(value);
        table.cells.push_back({
            .columnSpan = static_cast<uint16_t>(std::max(spanIn(element, "colspan", 1, mostColumnSpan), 1)),
            .rowSpan = static_cast<uint16_t>(spanIn(element, "rowspan", 1, mostRowSpan)),
            .isMerged = !style.ignoresSpan,
            .isHeader = isElement(element, GUMBO_TAG_TH),
            .isHidden = style.display == CssStyle::Display::None,
            .isShownScaled = value.isShownScaled,
        });
        if (const std::string hidden = joinedText(content.hidden.takeBlocks());
            !hidden.empty() && !isSortKeyOf(hidden, shown))
            content.comment = tr("Hidden text: %1").arg(toQString(hidden)).toStdString();
        if (!content.comment)
            content.comment = saidBeside(shown, attributeOf(element, "title").value_or(""), content);
        if (!content.comment && isElement(*element.parent->parent, GUMBO_TAG_TFOOT) && kindOf(shown) == CellKind::Value)
            content.comment = tr("In the table's footer, and so perhaps no record").toStdString();
        if (content.comment)
            table.comments[cell] = std::move(*content.comment);
        if (std::ranges::any_of(blocks, [](const HtmlBlock& block) { return block.table != nullptr; }))
            table.contents[cell] = std::move(blocks);
        return {};
    }

    // The HTML standard's: browsers cut a longer span to these.
    static constexpr int mostColumnSpan = 1000;
    static constexpr int mostRowSpan = 65534;

    const Markup& m_markup;
    PageContext& m_context;
    ValueSpeller m_speller;
    /// The open elements.
    std::vector<const GumboNode*> m_path;
    size_t m_textBytes = 0;
};

} // namespace

Result<HtmlBlocks> readPage(const Markup& markup, PageContext& context)
{
    return PageReader(markup, context).read();
}

} // namespace cupel
