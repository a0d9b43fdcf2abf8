#pragma once

#include "core/base/interner.h"
#include "core/base/result.h"
#include "core/read/limits.h"

#include <string>
#include <vector>

namespace cupel {

using NodeId = uint32_t;
using BranchId = uint32_t;

/// How much of a file's text a preview puts in its tree.
constexpr size_t previewBytes = 4 * limits::mebibyte;

/// Literal is a bare word of JSON, such as `true`. An XML element is Text, or an Object if it has fields.
enum class NodeKind : uint8_t { Null, Text, Number, Literal, Object, Array };

/// What all the nodes at one path have in common: `/samples/0/ph` and `/samples/1/ph` have one branch.
struct Branch {
    std::string name;
    /// What the branch adds to a path in the file, such as `/@id`.
    std::string step;
    BranchId parent = 0;
    int depth = 0;
    /// In order of first appearance.
    std::vector<BranchId> children;
    uint32_t nodeCount = 0;
    uint32_t textBytes = 0;
    /// A bit for each NodeKind seen.
    uint8_t kinds = 0;
    /// The items of a JSON array, which have no name.
    bool isItem = false;
    /// Items, or an element that some parent has more than one of.
    bool repeats = false;
    /// The latest parent of such a node, and how many it has so far.
    NodeId lastParent = 0;
    uint32_t countInParent = 0;

    bool has(NodeKind kind) const { return (kinds >> static_cast<int>(kind) & 1) != 0; }
    bool isAttribute() const { return step.starts_with("/@") && !name.starts_with('@'); }

    /// Nulls aside.
    bool isAlways(NodeKind kind) const { return (kinds & ~1) == 1 << static_cast<int>(kind); }
};

/// A JSON or XML file in memory. Node 0, of branch 0, is the file; its children are the documents in it.
class Tree {
public:
    static constexpr uint32_t file = 0;

    Tree();

    /// The branch of the open node's children that have this key. A new one is for the caller to describe().
    BranchId childBranch(std::string_view key);
    bool isNew(BranchId id) const { return m_branches[id].nodeCount == 0; }
    void describe(BranchId id, std::string_view name, std::string step);

    /// Each of these starts a child of the open node, which is then the open node until close().
    void open(BranchId id);
    void openItem();
    /// A member of a JSON object. A key that the object already has gets a branch of its own.
    BranchId openMember(std::string_view key);

    /// Fails when the value or the tree is past a limit.
    Status close(NodeKind kind, std::string_view text = {});

    /// Gives the open node, before it has children, a step that its branch and position do not tell.
    void setStep(std::string step) { m_steps.emplace_back(m_open.back(), std::move(step)); }
    void forgetFirstStep() { m_steps.erase(m_steps.begin()); }
    bool hasTooManyBranches() const;

    NodeId openNode() const { return m_open.back(); }
    size_t branchCount() const { return m_branches.size(); }
    const Branch& branch(BranchId id) const { return m_branches[id]; }
    BranchId branchIdOf(NodeId node) const { return m_nodes[node].branch; }
    const Branch& branchOf(NodeId node) const { return m_branches[branchIdOf(node)]; }
    std::optional<BranchId> itemsOf(BranchId id) const;
    NodeKind kind(NodeId node) const { return static_cast<NodeKind>(m_nodes[node].kind); }
    std::string_view text(NodeId node) const;
    std::vector<NodeId> children(NodeId node) const;

    /// What a node adds to a path in the file, if it is number `index`, from 0, of its branch in its parent.
    std::string step(NodeId node, size_t index) const;

private:
    /// A node is followed by its descendants, up to `end`.
    struct Node {
        BranchId branch = 0;
        NodeId end = 0;
        uint32_t textStart = 0;
        uint32_t textSize : 28 = 0;
        uint32_t kind : 4 = 0;
    };

    std::vector<Node> m_nodes;
    std::vector<Branch> m_branches;
    std::vector<NodeId> m_open;
    std::vector<std::pair<NodeId, std::string>> m_steps;
    std::string m_text;
    Interner m_branchKeys;
    std::string m_key;
};

/// A key as a step of a JSON Pointer (RFC 6901).
std::string pointerStep(std::string_view key);

} // namespace cupel
