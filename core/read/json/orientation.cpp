#include "core/read/json/orientation.h"

#include "core/base/text.h"
#include "core/read/tree/table_plan.h"

#include <algorithm>
#include <set>

namespace cupel {
namespace {

using Nodes = std::vector<NodeId>;

bool isScalar(const Tree& tree, NodeId node)
{
    return tree.kind(node) != NodeKind::Object && tree.kind(node) != NodeKind::Array;
}

bool areAll(const Tree& tree, const Nodes& nodes, NodeKind kind)
{
    return std::ranges::all_of(nodes, [&](NodeId node) { return tree.kind(node) == kind; });
}

std::optional<NodeId> arrayNamed(const Tree& tree, NodeId object, const QStringList& names)
{
    for (const NodeId member : tree.children(object))
        if (tree.kind(member) == NodeKind::Array &&
            names.contains(toQString(tree.branchOf(member).name), Qt::CaseInsensitive))
            return member;
    return std::nullopt;
}

std::optional<NodeId> splitNames(const Tree& tree, NodeId object)
{
    return arrayNamed(tree, object, {"columns", "fields", "header", "headers"});
}

std::optional<NodeId> splitRows(const Tree& tree, NodeId object)
{
    return arrayNamed(tree, object, {"data", "rows", "values"});
}

QString pathOfNode(const Tree& tree, NodeId node)
{
    return namesBetween(tree, Tree::file, tree.branchIdOf(node)).join('.');
}

bool isSplit(const Tree& tree, NodeId object)
{
    const std::optional<NodeId> columns = splitNames(tree, object);
    const std::optional<NodeId> data = splitRows(tree, object);
    if (!columns || !data)
        return false;
    const Nodes names = tree.children(*columns);
    const Nodes rows = tree.children(*data);
    const auto fits = [&](NodeId row) { return tree.children(row).size() == names.size(); };
    return !rows.empty() && std::ranges::all_of(names, [&](NodeId name) { return isScalar(tree, name); }) &&
           areAll(tree, rows, NodeKind::Array) && std::ranges::all_of(rows, fits);
}

/// Every member has the same row numbers: as positions in an array, or as keys.
bool isColumns(const Tree& tree, const Nodes& members)
{
    if (!areAll(tree, members, NodeKind::Array) && !areAll(tree, members, NodeKind::Object))
        return false;
    const Nodes first = tree.children(members.front());
    const auto isSameRow = [&](NodeId a, NodeId b) {
        const Branch& branch = tree.branchOf(a);
        return isScalar(tree, a) && branch.name == tree.branchOf(b).name && std::ranges::all_of(branch.name, isDigit);
    };
    return !first.empty() && std::ranges::all_of(members, [&](NodeId member) {
        return std::ranges::equal(tree.children(member), first, isSameRow);
    });
}

/// The members have, on average, over half of all their keys.
bool shareTheirKeys(const Tree& tree, const std::vector<BranchId>& members)
{
    std::set<std::string_view> keys;
    size_t count = 0;
    for (const BranchId member : members) {
        for (const BranchId field : tree.branch(member).children) {
            keys.insert(tree.branch(field).name);
            ++count;
        }
    }
    return count * 2 > keys.size() * members.size();
}

bool startsWithDates(const Tree& tree, NodeId list)
{
    const Nodes items = tree.kind(list) == NodeKind::Array ? tree.children(list) : Nodes();
    const std::string_view first = items.size() > 2 && isScalar(tree, items.front()) ? tree.text(items.front()) : "";
    return first.size() >= 7 && first[4] == '-' && std::ranges::all_of(first.substr(0, 4), isDigit);
}

/// Below the top and unasked, only a list of dates or keys that look like ids tell a table from the nested fields of
/// one record.
std::optional<Orientation> orientationOf(const Tree& tree, NodeId object, bool isExpected)
{
    const Nodes members = tree.children(object);
    if (members.size() < 2)
        return std::nullopt;
    if ((isExpected || startsWithDates(tree, members.front())) && isColumns(tree, members))
        return Orientation::Columns;
    const auto hasId = [&](NodeId member) { return std::ranges::any_of(tree.branchOf(member).name, isDigit); };
    if ((isExpected || std::ranges::all_of(members, hasId)) && areAll(tree, members, NodeKind::Object) &&
        shareTheirKeys(tree, tree.branchOf(object).children))
        return Orientation::Keyed;
    return std::nullopt;
}

std::optional<OrientedTable> findIn(const Tree& tree, NodeId node, const QString& collection)
{
    if (tree.kind(node) != NodeKind::Object)
        return std::nullopt;
    const QString path = pathOfNode(tree, node);
    if (isSplit(tree, node)) {
        const QString rowsPath = pathOfNode(tree, splitRows(tree, node).value_or(node));
        if (collection.isEmpty() || collection == path || collection == rowsPath)
            return OrientedTable{node, Orientation::Split, rowsPath};
    } else if (collection.isEmpty() || collection == path) {
        if (const std::optional<Orientation> orientation = orientationOf(tree, node, collection == path))
            return OrientedTable{node, *orientation, path};
    }
    for (const NodeId member : tree.children(node))
        if (std::optional<OrientedTable> table = findIn(tree, member, collection))
            return table;
    return std::nullopt;
}

/// Each function fills and closes the open node of the new tree.
class Copier {
public:
    Copier(const Tree& from, const OrientedTable& table, Tree& to) : m_from(from), m_table(table), m_to(to) {}

    Status copy(NodeId node)
    {
        if (node == m_table.object && m_table.orientation == Orientation::Split)
            return copySplit(node);
        if (node == m_table.object)
            return m_table.orientation == Orientation::Keyed ? copyKeyed(node) : copyColumns(node);
        for (const NodeId child : m_from.children(node))
            CUPEL_TRY(copyChild(child));
        return m_to.close(m_from.kind(node), m_from.text(node));
    }

private:
    Status copyChild(NodeId child)
    {
        if (m_from.branchOf(child).isItem)
            m_to.openItem();
        else
            m_to.openMember(m_from.branchOf(child).name);
        return copy(child);
    }

    void openField(std::string_view name, std::string step)
    {
        m_to.describe(m_to.openMember(name), name, std::move(step));
    }

    Status copyKeyed(NodeId object)
    {
        for (const NodeId record : m_from.children(object)) {
            CUPEL_TRY(openKeyedRecord(m_to, m_from.branchOf(record).name));
            CUPEL_TRY(copy(record));
        }
        return m_to.close(NodeKind::Array);
    }

    Status copyColumns(NodeId object)
    {
        const Nodes columns = m_from.children(object);
        std::vector<Nodes> cells;
        for (const NodeId column : columns)
            cells.push_back(m_from.children(column));
        for (size_t row = 0; row < cells.front().size(); ++row) {
            const Branch& first = m_from.branchOf(cells.front()[row]);
            const std::string key = first.isItem ? std::to_string(row) : first.name;
            m_to.openItem();
            // The file has the column before the row, which an origin cannot; so the row is named in words.
            const bool isTop = m_from.branchOf(object).parent == Tree::file;
            m_to.setStep((isTop ? tr("item %1 of ") : tr("/*, item %1 of ")).arg(toQString(key)).toStdString());
            if (!first.isItem) {
                openField("_key", m_from.branchOf(columns.front()).step);
                CUPEL_TRY(m_to.close(NodeKind::Text, key));
            }
            for (size_t column = 0; column < columns.size(); ++column) {
                m_to.openMember(m_from.branchOf(columns[column]).name);
                CUPEL_TRY(copy(cells[column][row]));
            }
            CUPEL_TRY(m_to.close(NodeKind::Object));
        }
        return m_to.close(NodeKind::Array);
    }

    Status copySplit(NodeId object)
    {
        const NodeId columns = splitNames(m_from, object).value_or(object);
        const NodeId data = splitRows(m_from, object).value_or(object);
        const Nodes rows = m_from.children(data);
        const NodeId index = arrayNamed(m_from, object, {"index"}).value_or(object);
        const bool hasKeys = index != object && m_from.children(index).size() == rows.size();
        for (const NodeId member : m_from.children(object)) {
            if (member == data) {
                m_to.openMember(m_from.branchOf(data).name);
                CUPEL_TRY(copyRows(rows, m_from.children(columns), hasKeys ? m_from.children(index) : Nodes()));
            } else if (member != columns && !(hasKeys && member == index)) {
                CUPEL_TRY(copyChild(member));
            }
        }
        return m_to.close(NodeKind::Object);
    }

    Status copyRows(const Nodes& rows, const Nodes& names, const Nodes& keys)
    {
        for (size_t row = 0; row < rows.size(); ++row) {
            m_to.openItem();
            if (!keys.empty()) {
                openField("_key", {});
                CUPEL_TRY(copy(keys[row]));
            }
            const Nodes cells = m_from.children(rows[row]);
            for (size_t column = 0; column < cells.size(); ++column) {
                openField(m_from.text(names[column]), '/' + std::to_string(column));
                CUPEL_TRY(copy(cells[column]));
            }
            CUPEL_TRY(m_to.close(NodeKind::Object));
        }
        return m_to.close(NodeKind::Array);
    }

    const Tree& m_from;
    const OrientedTable& m_table;
    Tree& m_to;
};

} // namespace

std::optional<OrientedTable> findOrientedTable(const Tree& tree, const QString& collection)
{
    const Nodes documents = tree.children(Tree::file);
    return documents.size() == 1 ? findIn(tree, documents.front(), collection) : std::nullopt;
}

std::optional<BranchId> largestKeyedBranch(const Tree& tree)
{
    BranchId largest = Tree::file;
    for (BranchId id = Tree::file; id < tree.branchCount(); ++id)
        if (tree.branch(id).nodeCount == 1 && tree.branch(id).children.size() > tree.branch(largest).children.size())
            largest = id;
    const std::vector<BranchId>& members = tree.branch(largest).children;
    // The last one may still be open, and so of no kind yet.
    const auto isRecord = [&](BranchId id) { return tree.branch(id).has(NodeKind::Object) || id == members.back(); };
    if (members.size() < 2 || !std::ranges::all_of(members, isRecord) || !shareTheirKeys(tree, members))
        return std::nullopt;
    // Members with row numbers for keys are columns.
    const auto isRowNumber = [&](BranchId id) { return std::ranges::all_of(tree.branch(id).name, isDigit); };
    return std::ranges::all_of(tree.branch(members.front()).children, isRowNumber) ? std::nullopt
                                                                                   : std::optional(largest);
}

Status openKeyedRecord(Tree& tree, std::string_view key)
{
    tree.openItem();
    tree.setStep(pointerStep(key));
    tree.describe(tree.openMember("_key"), "_key", {});
    return tree.close(NodeKind::Text, key);
}

Result<Tree> withRecords(const Tree& tree, const OrientedTable& table)
{
    Tree records;
    records.openItem();
    CUPEL_TRY(Copier(tree, table, records).copy(tree.children(Tree::file).front()));
    return records;
}

} // namespace cupel
