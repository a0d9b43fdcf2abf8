#include "core/read/html/markup.h"

#include "core/base/text.h"
#include "core/read/html/html_limits.h"
#include "core/read/html/tags.h"

#include <algorithm>

namespace cupel {
namespace {

constexpr size_t rowRunBytes = size_t{128} * 1024;

/// Follows which elements are open, and writes out every end tag that it takes as implied. So Gumbo cannot have many
/// more open than are counted here.
class MarkupScreen {
public:
    explicit MarkupScreen(std::string_view html) : m_html(html), m_rest(html) {}

    Result<Markup> run()
    {
        while (!m_rest.empty()) {
            m_markup.body += take(m_rest.find('<'));
            if (!m_rest.empty())
                readMarkup();
            if (m_open.size() > limits::pageDepth)
                return atThisLine(nestedTooDeeply());
        }
        const bool isInTable = !m_hasEnded && innermost({GUMBO_TAG_TABLE}, {});
        if (isInTable && (m_endsInMarkup || (m_closesRows && innermost({GUMBO_TAG_TR}, {GUMBO_TAG_TABLE}))))
            return atThisLine(fail(tr("The web page is cut short: it ends in the middle of a table."),
                                   tr("Download it again, or ask the vendor to send it again.")));
        m_markup.lacksTableEnd = isInTable;
        return std::move(m_markup);
    }

private:
    using Tags = std::initializer_list<GumboTag>;

    struct OpenElement {
        GumboTag tag;
        std::string name;
        /// For a group of rows: where those that are still in the body begin.
        size_t runStart = std::string::npos;
    };

    Failure atThisLine(Failure failure) const
    {
        failure.value().place = tr("line %1").arg(1 + std::count(m_html.data(), m_rest.data(), '\n'));
        return failure;
    }

    std::string_view take(size_t count)
    {
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    /// What comes before `end`, which is taken too.
    std::string_view takeThrough(std::string_view end)
    {
        const std::string_view taken = take(findIgnoringCase(m_rest, end));
        m_endsInMarkup = m_rest.empty();
        take(end.size());
        return taken;
    }

    /// Entities in it still count.
    void writeAsText(std::string_view text)
    {
        for (const char& c : text)
            m_markup.body += c == '<' ? "&lt;" : std::string_view(&c, 1);
    }

    void readMarkup()
    {
        const std::string_view start = m_rest;
        const std::string_view afterOpening = start.substr(start.starts_with("</") ? 2 : 1);
        if (start.starts_with("<!--")) {
            take(2);
            noteOfficeXml(takeThrough("-->"));
        } else if (consume(m_rest, "<![CDATA[")) {
            m_markup.body += toQString(takeThrough("]]>")).toHtmlEscaped().toStdString();
        } else if (start.starts_with("<!") || start.starts_with("<?")) {
            takeThrough(">");
        } else if (afterOpening.empty() || !isLetter(afterOpening.front())) {
            writeAsText(take(1));
        } else {
            const WrittenTag written = takeTag(m_rest);
            readTag(written, start.substr(0, start.size() - m_rest.size()));
        }
    }

    void noteOfficeXml(std::string_view xml)
    {
        if (findIgnoringCase(xml, "excelworkbook") != std::string_view::npos)
            m_markup.officeXml += xml;
    }

    void readTag(const WrittenTag& written, std::string_view source)
    {
        const TagKind kind = kindOfTag(written.tag);
        m_endsInMarkup = !written.isWhole && m_rest.empty();
        if (!written.isWhole && !written.isEnd && kind != TagKind::TablePart) {
            // A browser would take `<LOD</td>` for a tag, and show nothing.
            writeAsText(source);
        } else if (kind == TagKind::Unshown || written.name == "xml") {
            if (!written.isEnd && !written.closesItself)
                readUnshown(written);
        } else if (kind == TagKind::Ignored) {
            m_hasEnded |= written.isEnd && (written.tag == GUMBO_TAG_BODY || written.tag == GUMBO_TAG_HTML);
            m_markup.isFromExcel |= written.tag == GUMBO_TAG_META &&
                                    findIgnoringCase(source, "generator") != source.npos &&
                                    findIgnoringCase(source, "microsoft excel") != source.npos;
        } else if (written.isEnd) {
            end(written);
        } else if (kind != TagKind::TablePart || makeRoomInTable(written.tag)) {
            begin(written);
        }
    }

    void readUnshown(const WrittenTag& written)
    {
        const std::string_view content = takeThrough("</" + written.name);
        takeThrough(">");
        if (written.tag == GUMBO_TAG_STYLE)
            m_markup.styles.append(content).append("\n");
        else if (written.tag == GUMBO_TAG_MATH)
            m_markup.body += "(formula)";
        else if (written.name == "xml")
            noteOfficeXml(content);
    }

    static bool isAmong(GumboTag tag, Tags tags) { return std::ranges::find(tags, tag) != tags.end(); }

    /// The depth of the last open element that is `wanted`, unless one that `stops` the search was opened since.
    template <class Wanted, class Stops>
    std::optional<size_t> search(Wanted wanted, Stops stops) const
    {
        for (size_t depth = m_open.size(); depth-- > 0;) {
            if (wanted(m_open[depth]))
                return depth;
            if (stops(m_open[depth].tag))
                break;
        }
        return std::nullopt;
    }

    std::optional<size_t> innermost(Tags wanted, Tags stops) const
    {
        return search([&](const OpenElement& open) { return isAmong(open.tag, wanted); },
                      [&](GumboTag tag) { return isAmong(tag, stops); });
    }

    void writeEnd(GumboTag tag)
    {
        m_markup.body.append("</").append(kindOfTag(tag) == TagKind::Other ? "span" : gumbo_normalized_tagname(tag));
        m_markup.body += '>';
    }

    /// Closes the element at this depth, and those in it. Gumbo decides how far their formatting goes on.
    void closeFrom(std::optional<size_t> depth)
    {
        for (; depth && m_open.size() > *depth; m_open.pop_back())
            if (kindOfTag(m_open.back().tag) != TagKind::Formatting)
                writeEnd(m_open.back().tag);
    }

    void imply(GumboTag tag) { begin({gumbo_normalized_tagname(tag), tag}); }

    /// Closes and opens what a part of a table implies. False if it is in no table.
    bool makeRoomInTable(GumboTag tag)
    {
        const std::optional<size_t> table = innermost({GUMBO_TAG_TABLE}, {});
        const bool isCell = tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH;
        if (tag == GUMBO_TAG_TABLE) {
            if (!innermost({GUMBO_TAG_TD, GUMBO_TAG_TH, GUMBO_TAG_CAPTION}, {GUMBO_TAG_TABLE}))
                closeFrom(table);
            return true;
        }
        if (!table) {
            // A fragment may be rows alone.
            if (tag == GUMBO_TAG_CAPTION || tag == GUMBO_TAG_COL || tag == GUMBO_TAG_COLGROUP)
                return false;
            imply(GUMBO_TAG_TABLE);
            return makeRoomInTable(tag);
        }
        const std::optional<size_t> parent =
            isCell                 ? innermost({GUMBO_TAG_TR}, {GUMBO_TAG_TABLE})
            : tag == GUMBO_TAG_TR  ? innermost({GUMBO_TAG_THEAD, GUMBO_TAG_TBODY, GUMBO_TAG_TFOOT}, {GUMBO_TAG_TABLE})
            : tag == GUMBO_TAG_COL ? innermost({GUMBO_TAG_COLGROUP, GUMBO_TAG_TABLE}, {})
                                   : table;
        if (parent) {
            closeFrom(*parent + 1);
        } else {
            const GumboTag missing = isCell ? GUMBO_TAG_TR : GUMBO_TAG_TBODY;
            makeRoomInTable(missing);
            imply(missing);
        }
        m_hasEnded = false;
        if (tag == GUMBO_TAG_TR)
            setRowsAside(m_open.back().runStart);
        return true;
    }

    void setRowsAside(size_t& runStart)
    {
        std::string& body = m_markup.body;
        if (runStart != std::string::npos && body.size() - runStart < rowRunBytes)
            return;
        if (runStart != std::string::npos) {
            m_markup.rowRuns.push_back("<table>" + body.substr(runStart));
            body.resize(runStart);
            body.append("<tr ").append(Markup::runAttribute).append("=");
            body.append(std::to_string(m_markup.rowRuns.size() - 1)).append("></tr>");
        }
        runStart = body.size();
    }

    /// Paragraphs, items, options and links end where the next begins.
    void closeImplied(GumboTag tag)
    {
        const TagKind kind = kindOfTag(tag);
        if (tag == GUMBO_TAG_LI || tag == GUMBO_TAG_OPTION || tag == GUMBO_TAG_OPTGROUP)
            closeFrom(innermost({tag}, {GUMBO_TAG_UL, GUMBO_TAG_OL, GUMBO_TAG_SELECT, GUMBO_TAG_TABLE}));
        else if (tag == GUMBO_TAG_DT || tag == GUMBO_TAG_DD)
            closeFrom(innermost({GUMBO_TAG_DT, GUMBO_TAG_DD}, {GUMBO_TAG_DL, GUMBO_TAG_TABLE}));
        else if (tag == GUMBO_TAG_A && innermost({tag}, {GUMBO_TAG_TABLE}))
            end({"a", tag});
        if (kind == TagKind::Block || kind == TagKind::Heading)
            closeFrom(innermost({GUMBO_TAG_P}, {GUMBO_TAG_TABLE}));
    }

    void begin(const WrittenTag& written)
    {
        const TagKind kind = kindOfTag(written.tag);
        closeImplied(written.tag);
        std::string& body = m_markup.body;
        if (kind != TagKind::Other)
            body.append("<").append(written.name);
        else if (std::ranges::all_of(written.name, [](char c) { return isLetter(c) || isDigit(c); }))
            body.append("<span ").append(Markup::nameAttribute).append("=").append(written.name);
        else
            body.append("<span");
        body.append(written.attributes).append(">");
        if (kind == TagKind::Void || written.tag == GUMBO_TAG_COL)
            return;
        m_open.push_back({written.tag, written.name});
        if (written.tag == GUMBO_TAG_TEXTAREA && !written.closesItself)
            writeAsText(take(findIgnoringCase(m_rest, "</textarea")));
        // XHTML closes an element so. A browser that reads it as HTML would leave it open.
        if (written.closesItself && kind != TagKind::TablePart)
            end(written);
    }

    void end(const WrittenTag& written)
    {
        const TagKind kind = kindOfTag(written.tag);
        const auto isIt = [&](const OpenElement& open) {
            return kind == TagKind::Heading ? kindOfTag(open.tag) == kind : open.name == written.name;
        };
        const std::optional<size_t> depth = search(isIt, [](GumboTag tag) { return tag == GUMBO_TAG_TABLE; });
        m_closesRows |= written.tag == GUMBO_TAG_TR;
        if (kind == TagKind::Formatting) {
            if (depth)
                m_open.erase(m_open.begin() + static_cast<ptrdiff_t>(*depth));
            writeEnd(written.tag);
        } else if (written.tag == GUMBO_TAG_BR || (written.tag == GUMBO_TAG_P && !depth)) {
            m_markup.body += "<br>";
        } else {
            closeFrom(depth);
        }
    }

    std::string_view m_html;
    std::string_view m_rest;
    Markup m_markup;
    std::vector<OpenElement> m_open;
    bool m_closesRows = false;
    /// The end of the body or of the page has been seen.
    bool m_hasEnded = false;
    /// The last tag, comment or script ran to the end of the file.
    bool m_endsInMarkup = false;
};

} // namespace

Result<Markup> screenMarkup(std::string_view html)
{
    return MarkupScreen(html).run();
}

Failure nestedTooDeeply()
{
    return fail(tr("The web page has more than %1 levels of elements, which is the limit.").arg(limits::pageDepth),
                tr("Ask the vendor for the table as xlsx or CSV."));
}

} // namespace cupel
