#include "core/read/tree/table_writer.h"

#include "core/base/text.h"
#include "core/read/tree/json_text.h"

#include <unordered_map>

namespace cupel {
namespace {

/// Walks down a plan's path. The cells of a node stay set while the records inside it are written.
class TableWriter {
public:
    TableWriter(const Tree& tree, const TablePlan& plan, GridBuilder& grids)
        : m_tree(tree), m_plan(plan), m_grids(grids), m_cells(plan.columns.size()), m_json(plan.columns.size())
    {
        for (size_t column = 0; column < plan.columns.size(); ++column)
            m_columnOf[plan.columns[column].branch] = column;
    }

    Status write()
    {
        m_grids.beginSheet(m_plan.sheet);
        if (!m_plan.isHeadless)
            CUPEL_TRY(writeHeader());
        CUPEL_TRY(visit(Tree::file, 0));
        m_grids.setColumnOrigins(std::move(m_origins));
        return m_grids.endSheet();
    }

    int64_t childlessCount() const { return m_childlessCount; }
    const std::string& firstChildless() const { return m_firstChildless; }

private:
    Status writeHeader()
    {
        if (m_plan.columns.size() > limits::columns)
            return fail(
                tr("The records have more than %1 different fields, which is the limit.").arg(grouped(limits::columns)),
                tr("Name the part of the file that holds the records (--collection or --row-tag)."));
        for (const PlannedColumn& column : m_plan.columns) {
            m_grids.setCell(static_cast<int>(m_origins.size()), {column.name.toStdString()});
            m_origins.push_back(column.origin);
        }
        m_grids.markOwnHeader();
        return m_grids.endRow();
    }

    Status visit(NodeId node, size_t depth)
    {
        const bool isRecord = depth + 1 == m_plan.path.size();
        if (isRecord && m_plan.isHeadless)
            return writeArray(node);
        const size_t setBefore = m_setColumns.size();
        const int64_t rowBefore = m_grids.row();
        setCells(node, isRecord ? Tree::file : m_plan.path[depth + 1]);
        CUPEL_TRY(isRecord ? writeRow(m_origin) : visitChildren(node, depth + 1));
        if (m_grids.row() == rowBefore && m_grids.wantsRows() && m_setColumns.size() > setBefore &&
            m_tree.branchOf(node).nodeCount > 1)
            CUPEL_TRY(writeChildless(depth));
        for (; m_setColumns.size() > setBefore; m_setColumns.pop_back()) {
            m_cells[m_setColumns.back()] = {};
            m_json[m_setColumns.back()].clear();
        }
        return {};
    }

    Status visitChildren(NodeId node, size_t depth)
    {
        const size_t originSize = m_origin.size();
        size_t index = 0;
        for (const NodeId child : m_tree.children(node)) {
            if (m_tree.branchIdOf(child) != m_plan.path[depth] || !m_grids.wantsRows())
                continue;
            m_origin += m_tree.step(child, index++);
            CUPEL_TRY(visit(child, depth));
            m_origin.resize(originSize);
        }
        return {};
    }

    /// Sets the cells of a node and of what it holds, apart from its children of branch `skipped`.
    void setCells(NodeId node, BranchId skipped)
    {
        const NodeKind kind = m_tree.kind(node);
        if (const auto found = m_columnOf.find(m_tree.branchIdOf(node)); found != m_columnOf.end()) {
            const size_t column = found->second;
            if (kind == NodeKind::Array && m_plan.columns[column].takesArrays) {
                appendJson(m_tree, node, m_json[column]);
                setCell(column, {m_json[column]});
            } else if (!m_tree.text(node).empty()) {
                setCell(column, {m_tree.text(node), kind == NodeKind::Number});
            }
        }
        if (kind != NodeKind::Object)
            return;
        for (const NodeId child : m_tree.children(node)) {
            if (m_tree.branchIdOf(child) == skipped)
                continue;
            if (m_tree.branchOf(child).repeats)
                addToList(child);
            else
                setCells(child, Tree::file);
        }
    }

    void addToList(NodeId element)
    {
        const auto found = m_columnOf.find(m_tree.branchIdOf(element));
        if (found == m_columnOf.end())
            return;
        std::string& json = m_json[found->second];
        if (json.empty())
            json = '[';
        else
            json.back() = ',';
        appendJson(m_tree, element, json);
        json += ']';
        setCell(found->second, {json});
    }

    void setCell(size_t column, CellText cell)
    {
        m_cells[column] = cell;
        m_setColumns.push_back(column);
    }

    Status writeRow(const std::string& origin)
    {
        std::vector<size_t> columns = m_setColumns;
        std::ranges::sort(columns);
        columns.erase(std::ranges::unique(columns).begin(), columns.end());
        for (const size_t column : columns)
            m_grids.setCell(static_cast<int>(column), m_cells[column]);
        m_grids.setRowOrigin(origin);
        return m_grids.endRow();
    }

    Status writeChildless(size_t depth)
    {
        if (!m_plan.keepsChildless) {
            if (m_childlessCount++ == 0)
                m_firstChildless = m_origin;
            return {};
        }
        // Columns count their steps up from a record, so the origin is where the first record would be.
        std::string origin = m_origin;
        while (++depth < m_plan.path.size())
            origin += m_tree.branch(m_plan.path[depth]).isItem ? "/0" : m_tree.branch(m_plan.path[depth]).step;
        return writeRow(origin);
    }

    Status writeArray(NodeId node)
    {
        int column = 0;
        for (const NodeId item : m_tree.children(node)) {
            std::string json;
            if (m_tree.kind(item) == NodeKind::Object || m_tree.kind(item) == NodeKind::Array)
                appendJson(m_tree, item, json);
            if (column == std::ssize(m_origins) && column < limits::columns)
                m_origins.push_back({0, '/' + QString::number(column)});
            m_grids.setCell(column++, {json.empty() ? m_tree.text(item) : json, m_tree.kind(item) == NodeKind::Number});
        }
        m_grids.setRowOrigin(m_origin);
        return m_grids.endRow();
    }

    const Tree& m_tree;
    const TablePlan& m_plan;
    GridBuilder& m_grids;
    std::unordered_map<BranchId, size_t> m_columnOf;
    std::vector<CellText> m_cells;
    /// Per column, the JSON text that its cell refers to.
    std::vector<std::string> m_json;
    std::vector<size_t> m_setColumns;
    std::vector<ColumnOrigin> m_origins;
    std::string m_origin;
    int64_t m_childlessCount = 0;
    std::string m_firstChildless;
};

} // namespace

Result<QStringList> writeTables(const Tree& tree, const std::vector<TablePlan>& plans, GridBuilder& grids)
{
    QStringList remarks;
    QStringList sheets;
    for (const TablePlan& plan : plans) {
        TableWriter writer(tree, plan, grids);
        CUPEL_TRY(writer.write());
        sheets << plan.sheet;
        // What has no records in this sheet still has its fields in a first sheet that keeps the childless.
        if (writer.childlessCount() > 0 && !plans.front().keepsChildless)
            remarks << counted(writer.childlessCount(), tr("not read: %1 entry that holds no record, at %2"),
                               tr("not read: %1 entries that hold no record, the first at %2"))
                           .arg(toQString(writer.firstChildless()));
    }
    if (sheets.size() > 1)
        remarks.prepend(tr("further sheets: %1").arg(shortList(sheets.mid(1))));
    return remarks;
}

Status checkSheetCount(size_t count, const QString& remedy)
{
    constexpr size_t mostSheets = 200;
    if (count > mostSheets)
        return fail(tr("The file holds more than %1 separate collections, which is the limit.").arg(mostSheets),
                    remedy);
    return {};
}

QString shortList(const QStringList& names)
{
    constexpr qsizetype longest = 10;
    const QString shown = names.mid(0, longest).join(", ");
    return names.size() > longest ? tr("%1 and %2 more").arg(shown, grouped(names.size() - longest)) : shown;
}

QString previewRemark()
{
    return tr("previewed from the first %1 MiB").arg(previewBytes / limits::mebibyte);
}

} // namespace cupel
