#include "core/read/tree/json_text.h"

#include <algorithm>

namespace cupel {
namespace {

/// Ends a list whose every entry is followed by a comma.
void closeList(char bracket, std::string& json)
{
    if (json.back() == ',')
        json.pop_back();
    json += bracket;
}

void appendObject(const Tree& tree, NodeId node, std::string& json)
{
    std::vector<NodeId> members = tree.children(node);
    if (std::ranges::any_of(members, [&](NodeId member) { return tree.branchOf(member).repeats; }))
        std::ranges::stable_sort(members, {}, [&](NodeId member) { return tree.branchIdOf(member); });
    json += '{';
    for (size_t i = 0; i < members.size();) {
        const BranchId id = tree.branchIdOf(members[i]);
        const Branch& branch = tree.branch(id);
        appendJsonString(branch.isAttribute() ? '@' + branch.name : branch.name, json);
        json += branch.repeats ? ":[" : ":";
        for (; i < members.size() && tree.branchIdOf(members[i]) == id; ++i) {
            appendJson(tree, members[i], json);
            json += ',';
        }
        if (branch.repeats) {
            closeList(']', json);
            json += ',';
        }
    }
    if (!tree.text(node).empty()) {
        json += R"("#text":)";
        appendJsonString(tree.text(node), json);
    }
    closeList('}', json);
}

} // namespace

void appendJsonString(std::string_view text, std::string& json)
{
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view escaped = "\"\\nrt";
    constexpr std::string_view hexDigits = "0123456789abcdef";
    json += '"';
    for (const char c : text) {
        if (static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\')
            json += c;
        else if (const size_t at = special.find(c); at != std::string_view::npos)
            json += {'\\', escaped[at]};
        else
            json += {'\\', 'u', '0', '0', hexDigits[c / 16], hexDigits[c % 16]};
    }
    json += '"';
}

void appendJson(const Tree& tree, NodeId node, std::string& json)
{
    switch (tree.kind(node)) {
    case NodeKind::Null:
        json += "null";
        return;
    case NodeKind::Text:
        return appendJsonString(tree.text(node), json);
    case NodeKind::Number:
    case NodeKind::Literal:
        json += tree.text(node);
        return;
    case NodeKind::Object:
        return appendObject(tree, node, json);
    case NodeKind::Array:
        json += '[';
        for (const NodeId item : tree.children(node)) {
            appendJson(tree, item, json);
            json += ',';
        }
        return closeList(']', json);
    }
}

} // namespace cupel
