#include "core/read/tree/tree.h"

#include "core/base/text.h"

#include <algorithm>
#include <limits>

namespace cupel {
namespace {

constexpr size_t mostBranches = 2'000'000;
constexpr size_t mostNodes = 200'000'000;

// UTF-8 never has these bytes, so no key from a file can be taken for one that is made with them.
constexpr std::string_view itemKey = "\xff";
constexpr char repeatMark = '\xfe';

} // namespace

Tree::Tree() : m_nodes{{.end = std::numeric_limits<NodeId>::max()}}, m_branches{{.nodeCount = 1}}, m_open{file}
{
    m_branchKeys.intern({});
}

BranchId Tree::childBranch(std::string_view key)
{
    const BranchId parent = branchIdOf(m_open.back());
    m_key.assign(reinterpret_cast<const char*>(&parent), sizeof parent).append(key);
    const BranchId id = m_branchKeys.intern(m_key);
    if (id == m_branches.size()) {
        m_branches.push_back({.parent = parent, .depth = m_branches[parent].depth + 1});
        m_branches[parent].children.push_back(id);
    }
    return id;
}

void Tree::describe(BranchId id, std::string_view name, std::string step)
{
    m_branches[id].name = name;
    m_branches[id].step = std::move(step);
}

void Tree::open(BranchId id)
{
    Branch& branch = m_branches[id];
    branch.countInParent = branch.lastParent == m_open.back() ? branch.countInParent + 1 : 1;
    branch.lastParent = m_open.back();
    branch.repeats |= branch.countInParent > 1;
    ++branch.nodeCount;
    m_open.push_back(static_cast<NodeId>(m_nodes.size()));
    m_nodes.push_back({.branch = id, .end = std::numeric_limits<NodeId>::max()});
}

void Tree::openItem()
{
    const BranchId id = childBranch(itemKey);
    m_branches[id].isItem = m_branches[id].repeats = true;
    open(id);
}

BranchId Tree::openMember(std::string_view key)
{
    BranchId id = childBranch(key);
    if (!isNew(id) && m_branches[id].lastParent == m_open.back())
        id = childBranch(std::string(key) + repeatMark + std::to_string(++m_branches[id].countInParent));
    if (isNew(id))
        describe(id, key, pointerStep(key));
    open(id);
    return id;
}

bool Tree::hasTooManyBranches() const
{
    return m_branches.size() > mostBranches;
}

Status Tree::close(NodeKind kind, std::string_view text)
{
    if (text.size() > limits::cellBytes)
        return fail(tr("A value holds more than %1 MiB, which is the limit.").arg(limits::cellBytes / limits::mebibyte),
                    tr("Ask for an export without attachments."));
    if (hasTooManyBranches() || m_nodes.size() > mostNodes || m_text.size() > limits::wholeFileBytes)
        return fail(
            tr("The file holds more than %1 values, %2 different paths or %3 MiB of text, which is the limit.")
                .arg(grouped(mostNodes), grouped(mostBranches), grouped(limits::wholeFileBytes / limits::mebibyte)),
            tr("Split it, or ask for it as CSV."));
    Node& node = m_nodes[m_open.back()];
    m_open.pop_back();
    node.end = static_cast<NodeId>(m_nodes.size());
    node.textStart = static_cast<uint32_t>(m_text.size());
    node.textSize = static_cast<uint32_t>(text.size());
    node.kind = static_cast<uint32_t>(kind);
    m_text.append(text);
    m_branches[node.branch].kinds |= 1 << static_cast<int>(kind);
    m_branches[node.branch].textBytes += node.textSize;
    return {};
}

std::optional<BranchId> Tree::itemsOf(BranchId id) const
{
    for (const BranchId child : m_branches[id].children)
        if (m_branches[child].isItem)
            return child;
    return std::nullopt;
}

std::string_view Tree::text(NodeId node) const
{
    return {m_text.data() + m_nodes[node].textStart, m_nodes[node].textSize};
}

std::vector<NodeId> Tree::children(NodeId node) const
{
    std::vector<NodeId> children;
    const size_t end = std::min<size_t>(m_nodes[node].end, m_nodes.size());
    for (NodeId child = node + 1; child < end; child = m_nodes[child].end)
        children.push_back(child);
    return children;
}

std::string Tree::step(NodeId node, size_t index) const
{
    const auto given = std::ranges::lower_bound(m_steps, node, {}, &std::pair<NodeId, std::string>::first);
    if (given != m_steps.end() && given->first == node)
        return given->second;
    const Branch& branch = branchOf(node);
    if (branch.isItem)
        return branch.parent == file ? std::string() : '/' + std::to_string(index);
    return branch.repeats ? branch.step + '[' + std::to_string(index + 1) + ']' : branch.step;
}

std::string pointerStep(std::string_view key)
{
    std::string step = "/";
    for (const char c : key) {
        if (c == '/' || c == '~')
            step += c == '/' ? "~1" : "~0";
        else
            step += c;
    }
    return step;
}

} // namespace cupel
