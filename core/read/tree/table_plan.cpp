#include "core/read/tree/table_plan.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {
namespace {

/// A value or list that is longer on average, such as an attached report, is not copied to every record.
constexpr size_t longestRepeatedBytes = 8192;

class Planner {
public:
    Planner(const Tree& tree, const std::vector<ShapeId>& otherRecords, TablePlan& plan)
        : m_tree(tree), m_otherRecords(otherRecords), m_plan(plan)
    {
    }

    void addFields(ShapeId id, ColumnOrigin origin, bool isInRecord)
    {
        const Shape& shape = m_tree.shape(id);
        if (isOnPath(id)) {
            origin = {.stepsUp = m_tree.shape(m_plan.record()).depth - shape.depth};
            isInRecord = id == m_plan.record();
        }
        const std::optional<ShapeId> items = m_tree.itemsOf(id);
        const bool takesArrays = !items || isInRecord || (!isOnPath(*items) && isShortList(*items));
        if (!isInRecord && !isOnPath(id) && shape.textBytes / shape.nodeCount > longestRepeatedBytes)
            return m_plan.passedOver.push_back(id);
        const bool isEmptyField = shape.children.empty() && !(shape.isItem && isOnPath(id));
        if (shape.textBytes > 0 || isEmptyField || (takesArrays && shape.has(NodeKind::Array)))
            m_plan.columns.push_back({id, {}, origin, isInRecord, takesArrays});
        for (const ShapeId child : shape.children)
            addChild(child, {origin.stepsUp, origin.suffix + toQString(m_tree.shape(child).step)}, isInRecord);
    }

private:
    void addChild(ShapeId id, const ColumnOrigin& origin, bool isInRecord)
    {
        const Shape& shape = m_tree.shape(id);
        const bool isOtherRecord = std::ranges::find(m_otherRecords, id) != m_otherRecords.end();
        if (isOnPath(id) || (!shape.repeats && !isOtherRecord))
            addFields(id, origin, isInRecord);
        else if (isOtherRecord || (!isInRecord && !isShortList(id)))
            m_plan.passedOver.push_back(id);
        else if (!shape.isItem)
            m_plan.columns.push_back({id, {}, origin, isInRecord});
    }

    bool isOnPath(ShapeId id) const
    {
        const int depth = m_tree.shape(id).depth;
        return depth < std::ssize(m_plan.path) && m_plan.path[depth] == id;
    }

    bool isShortList(ShapeId id) const
    {
        const Shape& shape = m_tree.shape(id);
        const size_t bytes = size_t{shape.textBytes} + shape.nodeCount;
        return shape.children.empty() && bytes / m_tree.shape(shape.parent).nodeCount <= longestRepeatedBytes;
    }

    const Tree& m_tree;
    const std::vector<ShapeId>& m_otherRecords;
    TablePlan& m_plan;
};

struct Extent {
    int64_t values = 0;
    int64_t width = 0;
};

void measure(const Tree& tree, ShapeId id, Extent& extent)
{
    const Shape& shape = tree.shape(id);
    if (shape.textBytes > 0 || shape.children.empty()) {
        extent.values += shape.nodeCount;
        ++extent.width;
    }
    for (const ShapeId child : shape.children)
        if (!tree.shape(child).repeats || (shape.isItem && tree.shape(child).isItem))
            measure(tree, child, extent);
}

} // namespace

TablePlan planTable(const Tree& tree, ShapeId root, ShapeId record, const std::vector<ShapeId>& otherRecords)
{
    TablePlan plan;
    plan.path.resize(tree.shape(record).depth + 1, Tree::file);
    for (ShapeId id = record; id != Tree::file; id = tree.shape(id).parent)
        plan.path[tree.shape(id).depth] = id;
    Planner(tree, otherRecords, plan).addFields(root, {}, false);
    return plan;
}

QStringList namesBetween(const Tree& tree, ShapeId above, ShapeId id)
{
    QStringList names;
    for (; id != above && id != Tree::file; id = tree.shape(id).parent)
        if (!tree.shape(id).isItem)
            names.prepend(toQString(tree.shape(id).name));
    return names;
}

int64_t weightOf(const Tree& tree, ShapeId id)
{
    Extent extent;
    measure(tree, id, extent);
    // Capped, so that many short records outweigh a few very wide ones that hold them.
    return extent.values * std::min<int64_t>(extent.width, 4);
}

} // namespace cupel
