#include "core/read/tree/table_plan.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {
namespace {

/// A value or list that is longer on average, such as an attached report, is not copied to every record.
constexpr size_t longestRepeatedBytes = 8192;

class Planner {
public:
    Planner(const Tree& tree, const std::vector<BranchId>& otherRecords, TablePlan& plan)
        : m_tree(tree), m_otherRecords(otherRecords), m_plan(plan)
    {
    }

    void addFields(BranchId id, ColumnOrigin origin, bool isInRecord)
    {
        const Branch& branch = m_tree.branch(id);
        if (isOnPath(id)) {
            origin = {.stepsUp = m_tree.branch(m_plan.record()).depth - branch.depth};
            isInRecord = id == m_plan.record();
        }
        const std::optional<BranchId> items = m_tree.itemsOf(id);
        const bool takesArrays = !items || isInRecord || (!isOnPath(*items) && isShortList(*items));
        if (!isInRecord && !isOnPath(id) && branch.textBytes / branch.nodeCount > longestRepeatedBytes)
            return m_plan.passedOver.push_back(id);
        const bool isEmptyField = branch.children.empty() && !(branch.isItem && isOnPath(id));
        if (branch.textBytes > 0 || isEmptyField || (takesArrays && branch.has(NodeKind::Array)))
            m_plan.columns.push_back({id, {}, origin, isInRecord, takesArrays});
        for (const BranchId child : branch.children)
            addChild(child, {origin.stepsUp, origin.suffix + toQString(m_tree.branch(child).step)}, isInRecord);
    }

private:
    void addChild(BranchId id, const ColumnOrigin& origin, bool isInRecord)
    {
        const Branch& branch = m_tree.branch(id);
        const bool isOtherRecord = std::ranges::find(m_otherRecords, id) != m_otherRecords.end();
        if (isOnPath(id) || (!branch.repeats && !isOtherRecord))
            addFields(id, origin, isInRecord);
        else if (isOtherRecord || (!isInRecord && !isShortList(id)))
            m_plan.passedOver.push_back(id);
        else if (!branch.isItem)
            m_plan.columns.push_back({id, {}, origin, isInRecord});
    }

    bool isOnPath(BranchId id) const
    {
        const int depth = m_tree.branch(id).depth;
        return depth < std::ssize(m_plan.path) && m_plan.path[depth] == id;
    }

    bool isShortList(BranchId id) const
    {
        const Branch& branch = m_tree.branch(id);
        const size_t bytes = size_t{branch.textBytes} + branch.nodeCount;
        return branch.children.empty() && bytes / m_tree.branch(branch.parent).nodeCount <= longestRepeatedBytes;
    }

    const Tree& m_tree;
    const std::vector<BranchId>& m_otherRecords;
    TablePlan& m_plan;
};

struct Extent {
    int64_t values = 0;
    int64_t width = 0;
};

void measure(const Tree& tree, BranchId id, Extent& extent)
{
    const Branch& branch = tree.branch(id);
    if (branch.textBytes > 0 || branch.children.empty()) {
        extent.values += branch.nodeCount;
        ++extent.width;
    }
    for (const BranchId child : branch.children)
        if (!tree.branch(child).repeats || (branch.isItem && tree.branch(child).isItem))
            measure(tree, child, extent);
}

} // namespace

TablePlan planTable(const Tree& tree, BranchId root, BranchId record, const std::vector<BranchId>& otherRecords)
{
    TablePlan plan;
    plan.path.resize(tree.branch(record).depth + 1, Tree::file);
    for (BranchId id = record; id != Tree::file; id = tree.branch(id).parent)
        plan.path[tree.branch(id).depth] = id;
    Planner(tree, otherRecords, plan).addFields(root, {}, false);
    return plan;
}

QStringList namesBetween(const Tree& tree, BranchId above, BranchId id)
{
    QStringList names;
    for (; id != above && id != Tree::file; id = tree.branch(id).parent)
        if (!tree.branch(id).isItem)
            names.prepend(toQString(tree.branch(id).name));
    return names;
}

int64_t weightOf(const Tree& tree, BranchId id)
{
    Extent extent;
    measure(tree, id, extent);
    // Capped, so that many short records outweigh a few very wide ones that hold them.
    return extent.values * std::min<int64_t>(extent.width, 4);
}

} // namespace cupel
