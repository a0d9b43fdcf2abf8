#include "core/read/tree/tree.h"

#include "core/base/text.h"

#include <algorithm>
#include <limits>

namespace cupel {
namespace {

constexpr size_t mostShapes = 2'000'000;
constexpr size_t mostNodes = 200'000'000;

// UTF-8 never has these bytes, so no key from a file can be taken for one that is made with them.
constexpr std::string_view itemKey = "\xff";
constexpr char repeatMark = '\xfe';

} // namespace

Tree::Tree() : m_nodes{{.end = std::numeric_limits<NodeId>::max()}}, m_shapes{{.nodeCount = 1}}, m_open{file}
{
    m_shapeKeys.intern({});
}

ShapeId Tree::childShape(std::string_view key)
{
    const ShapeId parent = shapeIdOf(m_open.back());
    m_key.assign(reinterpret_cast<const char*>(&parent), sizeof parent).append(key);
    const ShapeId id = m_shapeKeys.intern(m_key);
    if (id == m_shapes.size()) {
        m_shapes.push_back({.parent = parent, .depth = m_shapes[parent].depth + 1});
        m_shapes[parent].children.push_back(id);
    }
    return id;
}

void Tree::describe(ShapeId id, std::string_view name, std::string step)
{
    m_shapes[id].name = name;
    m_shapes[id].step = std::move(step);
}

void Tree::open(ShapeId id)
{
    Shape& shape = m_shapes[id];
    shape.countInParent = shape.lastParent == m_open.back() ? shape.countInParent + 1 : 1;
    shape.lastParent = m_open.back();
    shape.repeats |= shape.countInParent > 1;
    ++shape.nodeCount;
    m_open.push_back(static_cast<NodeId>(m_nodes.size()));
    m_nodes.push_back({.shape = id, .end = std::numeric_limits<NodeId>::max()});
}

void Tree::openItem()
{
    const ShapeId id = childShape(itemKey);
    m_shapes[id].isItem = m_shapes[id].repeats = true;
    open(id);
}

ShapeId Tree::openMember(std::string_view key)
{
    ShapeId id = childShape(key);
    if (!isNew(id) && m_shapes[id].lastParent == m_open.back())
        id = childShape(std::string(key) + repeatMark + std::to_string(++m_shapes[id].countInParent));
    if (isNew(id))
        describe(id, key, pointerStep(key));
    open(id);
    return id;
}

bool Tree::hasTooManyShapes() const
{
    return m_shapes.size() > mostShapes;
}

Status Tree::close(NodeKind kind, std::string_view text)
{
    if (text.size() > limits::cellBytes)
        return fail(tr("A value holds more than %1 MiB, which is the limit.").arg(limits::cellBytes / limits::mebibyte),
                    tr("Ask for an export without attachments."));
    if (hasTooManyShapes() || m_nodes.size() > mostNodes || m_text.size() > limits::wholeFileBytes)
        return fail(
            tr("The file holds more than %1 values, %2 different paths or %3 MiB of text, which is the limit.")
                .arg(grouped(mostNodes), grouped(mostShapes), grouped(limits::wholeFileBytes / limits::mebibyte)),
            tr("Split it, or ask for it as CSV."));
    Node& node = m_nodes[m_open.back()];
    m_open.pop_back();
    node.end = static_cast<NodeId>(m_nodes.size());
    node.textStart = static_cast<uint32_t>(m_text.size());
    node.textSize = static_cast<uint32_t>(text.size());
    node.kind = static_cast<uint32_t>(kind);
    m_text.append(text);
    m_shapes[node.shape].kinds |= 1 << static_cast<int>(kind);
    m_shapes[node.shape].textBytes += node.textSize;
    return {};
}

std::optional<ShapeId> Tree::itemsOf(ShapeId id) const
{
    for (const ShapeId child : m_shapes[id].children)
        if (m_shapes[child].isItem)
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
    const Shape& shape = shapeOf(node);
    if (shape.isItem)
        return shape.parent == file ? std::string() : '/' + std::to_string(index);
    return shape.repeats ? shape.step + '[' + std::to_string(index + 1) + ']' : shape.step;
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
