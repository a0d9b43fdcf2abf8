#include "core/read/xml/xml_tree.h"

#include "core/base/text.h"
#include "core/read/xml/xml_text.h"

#include <algorithm>

namespace cupel {
namespace {

constexpr std::string_view schemaNamespace = "http://www.w3.org/2001/XMLSchema";
constexpr std::string_view instanceNamespace = "http://www.w3.org/2001/XMLSchema-instance";

bool isDeclaration(std::string_view name)
{
    return name == "xmlns" || name.starts_with("xmlns:");
}

std::string_view prefixOf(std::string_view name)
{
    const size_t colon = name.find(':');
    return colon == std::string_view::npos ? std::string_view() : name.substr(0, colon);
}

struct OpenElement {
    /// Its own text, without that of its children.
    std::string text;
    /// Where in that text each child element stands.
    std::vector<std::pair<size_t, NodeId>> children;
    size_t namespacesBefore = 0;
    bool hasAttributes = false;
};

class TreeHandler : public XmlHandler {
public:
    explicit TreeHandler(bool isPreview) : m_isPreview(isPreview) {}

    Status begin(std::string_view name, const XmlAttributes& attributes) override
    {
        if (m_schemaDepth > 0) {
            ++m_schemaDepth;
            return {};
        }
        const size_t namespacesBefore = m_namespaces.size();
        for (const char** pair = attributes.pairs; *pair != nullptr; pair += 2)
            if (isDeclaration(pair[0]))
                m_namespaces.emplace_back(prefixOf(pair[0]).empty() ? "" : localName(pair[0]), pair[1]);
        if (!m_open.empty() && localName(name) == "schema" && namespaceOf(prefixOf(name)) == schemaNamespace) {
            m_parsed.hasSchema = true;
            m_schemaDepth = 1;
            m_namespaces.resize(namespacesBefore);
            return {};
        }
        openNode("/", name, namespaceOf(prefixOf(name)));
        if (!m_open.empty())
            m_open.back().children.emplace_back(m_open.back().text.size(), m_parsed.tree.openNode());
        m_open.push_back({.namespacesBefore = namespacesBefore});
        for (const char** pair = attributes.pairs; *pair != nullptr; pair += 2)
            CUPEL_TRY(addAttribute(pair[0], pair[1]));
        return {};
    }

    Status end(std::string_view) override
    {
        if (m_schemaDepth > 0) {
            --m_schemaDepth;
            return {};
        }
        const OpenElement element = std::move(m_open.back());
        m_open.pop_back();
        m_namespaces.resize(element.namespacesBefore);
        m_parsed.isPartial = m_isPreview && m_bytes > previewBytes && !m_open.empty();
        if (element.children.empty() && !element.hasAttributes)
            return m_parsed.tree.close(NodeKind::Text, element.text);
        return m_parsed.tree.close(NodeKind::Object, isBlank(element.text) ? std::string() : mixedText(element));
    }

    Status text(std::string_view piece) override
    {
        if (m_schemaDepth > 0)
            return {};
        m_bytes += piece.size();
        m_open.back().text += piece;
        if (m_open.back().text.size() > limits::wholeFileBytes)
            return m_parsed.tree.close(NodeKind::Text, m_open.back().text);
        return {};
    }

    bool hasEnough() const override { return m_parsed.isPartial; }
    bool wantsLines() const override { return true; }

    /// Closes what a preview left open.
    Result<ParsedXml> finish()
    {
        m_isPreview = false;
        const bool isPartial = m_parsed.isPartial;
        while (!m_open.empty())
            CUPEL_TRY(end({}));
        m_parsed.isPartial = isPartial;
        return std::move(m_parsed);
    }

private:
    /// A prefix that nothing declares stands for itself.
    std::string_view namespaceOf(std::string_view prefix) const
    {
        for (auto declared = m_namespaces.rbegin(); declared != m_namespaces.rend(); ++declared)
            if (declared->first == prefix)
                return declared->second;
        return prefix;
    }

    void openNode(std::string_view mark, std::string_view name, std::string_view space)
    {
        Tree& tree = m_parsed.tree;
        m_key.assign(mark).append(localName(name)).append(" ").append(space);
        const BranchId id = tree.childBranch(m_key);
        if (tree.isNew(id))
            tree.describe(id, localName(name), std::string(mark).append(name));
        tree.open(id);
        m_bytes += 2 * name.size() + 5;
    }

    Status addAttribute(std::string_view name, std::string_view value)
    {
        const std::string_view space = prefixOf(name).empty() ? std::string_view() : namespaceOf(prefixOf(name));
        if (isDeclaration(name) || (space == instanceNamespace && localName(name) != "type"))
            return {};
        m_open.back().hasAttributes = true;
        m_bytes += value.size();
        openNode("/@", name, space);
        return m_parsed.tree.close(NodeKind::Text, value);
    }

    /// Text that children interrupt or raise keeps their tags: `10<sup>3</sup>` is neither 10 nor 103.
    std::string mixedText(const OpenElement& element) const
    {
        const Tree& tree = m_parsed.tree;
        const std::string_view text = element.text;
        const std::string_view core = trimmed(text);
        const size_t first = core.data() - text.data();
        const auto isPartOfText = [&](const std::pair<size_t, NodeId>& child) {
            const std::string& name = tree.branchOf(child.second).name;
            return (child.first > first && child.first < first + core.size()) || name == "sup" || name == "sub";
        };
        if (std::ranges::none_of(element.children, isPartOfText))
            return element.text;
        std::string mixed;
        size_t done = 0;
        for (const auto& [offset, child] : element.children) {
            mixed += text.substr(done, offset - done);
            done = offset;
            const std::string& name = tree.branchOf(child).name;
            mixed.append("<").append(name);
            if (tree.text(child).empty())
                mixed += "/>";
            else
                mixed.append(">").append(tree.text(child)).append("</").append(name).append(">");
        }
        return mixed.append(text.substr(done));
    }

    bool m_isPreview;
    ParsedXml m_parsed;
    std::vector<OpenElement> m_open;
    /// Prefixes and their namespaces, innermost last.
    std::vector<std::pair<std::string, std::string>> m_namespaces;
    std::string m_key;
    size_t m_bytes = 0;
    int m_schemaDepth = 0;
};

} // namespace

Result<ParsedXml> parseXmlTree(const StreamOpener& open, const QString& encoding, bool isPreview)
{
    TreeHandler handler(isPreview);
    CUPEL_TRY(parseXmlFile(open, encoding, handler));
    return handler.finish();
}

} // namespace cupel
