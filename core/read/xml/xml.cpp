#include "core/read/xml/xml.h"

#include "core/base/text.h"
#include "core/read/tree/table_writer.h"
#include "core/read/xml/spreadsheet_ml.h"
#include "core/read/xml/xml_text.h"
#include "core/read/xml/xml_tree.h"

#include <QHash>

namespace cupel {
namespace {

using Branches = std::vector<BranchId>;

constexpr BranchId documentElement = 1;

/// `tag` is a name, with or without its prefix, or the end of a path such as `soil/sample`.
bool hasTag(const Tree& tree, BranchId id, const QString& tag)
{
    const QStringList names = tag.split('/', Qt::SkipEmptyParts);
    for (auto name = names.rbegin(); name != names.rend(); ++name, id = tree.branch(id).parent) {
        const Branch& branch = tree.branch(id);
        const std::string wanted = name->trimmed().toStdString();
        if (branch.isAttribute() || (branch.name != wanted && branch.step != '/' + wanted))
            return false;
    }
    return true;
}

/// The outermost elements with a tag, from `id` down.
void findTag(const Tree& tree, BranchId id, const QString& tag, Branches& found)
{
    if (hasTag(tree, id, tag))
        return found.push_back(id);
    for (const BranchId child : tree.branch(id).children)
        findTag(tree, child, tag, found);
}

bool holdsTag(const Tree& tree, const QString& tag)
{
    Branches found;
    findTag(tree, documentElement, tag, found);
    return !found.empty();
}

Failure missingTag(const Tree& tree, const QString& cause, const QString& option)
{
    QStringList tags;
    for (BranchId id = documentElement; id < tree.branchCount(); ++id)
        if (tree.branch(id).repeats || !tree.branch(id).children.empty())
            tags << toQString(tree.branch(id).name);
    tags.removeDuplicates();
    return fail(cause, tr("Leave %1 out, or name one of these: %2.").arg(option, shortList(tags)));
}

/// The records of a root tag given alone: its children if they are all one repeated element, or else itself.
BranchId recordOfRoot(const Tree& tree, BranchId root)
{
    Branches elements = tree.branch(root).children;
    std::erase_if(elements, [&](BranchId child) { return tree.branch(child).isAttribute(); });
    return elements.size() == 1 && tree.branch(elements.front()).repeats ? elements.front() : root;
}

/// The heaviest repeating element that has fields of its own.
BranchId proposeRecord(const Tree& tree)
{
    BranchId best = recordOfRoot(tree, documentElement);
    int64_t bestWeight = 0;
    for (BranchId id = documentElement; id < tree.branchCount(); ++id) {
        const Branch& branch = tree.branch(id);
        if (const int64_t weight = branch.repeats && !branch.children.empty() ? weightOf(tree, id) : 0;
            weight > bestWeight) {
            best = id;
            bestWeight = weight;
        }
    }
    return best;
}

/// Columns are named by their path below the root. Those that would share a name keep their `@` and prefixes.
TablePlan namedPlan(const Tree& tree, BranchId root, BranchId record, const Branches& otherRecords = {})
{
    TablePlan plan = planTable(tree, root, record, otherRecords);
    plan.sheet = toQString(tree.branch(record).name);
    QHash<QString, int> uses;
    for (PlannedColumn& column : plan.columns) {
        column.name = column.branch == root ? toQString(tree.branch(root).name)
                                            : namesBetween(tree, root, column.branch).join('_');
        ++uses[column.name];
    }
    for (PlannedColumn& column : plan.columns) {
        if (uses[column.name] == 1 || column.branch == root)
            continue;
        QStringList steps;
        for (BranchId id = column.branch; id != root; id = tree.branch(id).parent)
            steps.prepend(toQString(tree.branch(id).step).mid(1));
        column.name = steps.join('_');
    }
    return plan;
}

/// The proposed records, then a sheet for each collection that they pass over.
Result<std::vector<TablePlan>> proposedPlans(const Tree& tree)
{
    TablePlan first = namedPlan(tree, documentElement, proposeRecord(tree));
    first.keepsChildless = true;
    CUPEL_TRY(checkSheetCount(first.passedOver.size(), tr("Name the element to read (--row-tag).")));
    std::vector<TablePlan> plans{first};
    for (const BranchId other : first.passedOver)
        plans.push_back(namedPlan(tree, documentElement, other));
    return plans;
}

/// A sheet for each path at which the tags are found.
Result<std::vector<TablePlan>> plansForTags(const Tree& tree, const Branches& roots, const QString& rowTag)
{
    std::vector<TablePlan> plans;
    for (const BranchId root : roots) {
        Branches records;
        if (rowTag.isEmpty()) {
            records.push_back(recordOfRoot(tree, root));
        } else {
            for (const BranchId child : tree.branch(root).children)
                findTag(tree, child, rowTag, records);
            if (records.empty() && hasTag(tree, root, rowTag))
                records.push_back(root);
        }
        CUPEL_TRY(
            checkSheetCount(plans.size() + records.size(), tr("Give the tag with its parent, as in soil/sample.")));
        for (const BranchId record : records)
            plans.push_back(namedPlan(tree, root, record, records));
    }
    if (plans.empty())
        return missingTag(tree, tr("The XML has no element %1 inside its root.").arg(inQuotes(rowTag)), "--row-tag");
    return plans;
}

void nameSheetsApart(const Tree& tree, std::vector<TablePlan>& plans)
{
    QHash<QString, int> uses;
    for (const TablePlan& plan : plans)
        ++uses[plan.sheet];
    for (TablePlan& plan : plans)
        if (uses[plan.sheet] > 1)
            plan.sheet = namesBetween(tree, documentElement, plan.record()).join('_');
}

/// The outermost parts of the document that no sheet holds: collections passed over, and all outside the roots.
QStringList unreadParts(const Tree& tree, const Branches& roots, const std::vector<TablePlan>& plans)
{
    std::vector<bool> isOnPath(tree.branchCount());
    for (const TablePlan& plan : plans)
        for (const BranchId id : plan.path)
            isOnPath[id] = true;
    std::vector<bool> isAboveRoot(tree.branchCount());
    for (const BranchId root : roots)
        for (BranchId id = tree.branch(root).parent; id != Tree::file; id = tree.branch(id).parent)
            isAboveRoot[id] = true;
    Branches unread;
    for (BranchId id = documentElement; id < tree.branchCount(); ++id)
        if (isAboveRoot[tree.branch(id).parent] && !isAboveRoot[id])
            unread.push_back(id);
    for (const TablePlan& plan : plans)
        unread.insert(unread.end(), plan.passedOver.begin(), plan.passedOver.end());
    QStringList names;
    for (const BranchId id : unread)
        if (!isOnPath[id])
            names << namesBetween(tree, tree.branch(tree.branch(id).parent).parent, id).join('/');
    names.removeDuplicates();
    return names;
}

Result<QString> readRecords(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(ParsedXml parsed, parseXmlTree(open, options.encoding, grids.isPreview()));
    if (parsed.isPartial && !(holdsTag(parsed.tree, options.rootTag) && holdsTag(parsed.tree, options.rowTag))) {
        CUPEL_ASSIGN(parsed, parseXmlTree(open, options.encoding, false));
    }
    const Tree& tree = parsed.tree;
    if (tree.branch(documentElement).children.empty() && isBlank(tree.text(documentElement)))
        return fail(tr("The XML holds no records."), tr("Ask the vendor to send it again."));
    Branches roots;
    findTag(tree, documentElement, options.rootTag, roots);
    if (roots.empty())
        return missingTag(tree, tr("The XML has no element %1.").arg(inQuotes(options.rootTag)), "--root-tag");
    const bool isProposed = options.rootTag.isEmpty() && options.rowTag.isEmpty();
    CUPEL_ASSIGN(std::vector<TablePlan> plans,
                 isProposed ? proposedPlans(tree) : plansForTags(tree, roots, options.rowTag));
    nameSheetsApart(tree, plans);

    CUPEL_ASSIGN(QStringList remarks, writeTables(tree, plans, grids));
    remarks.prepend(tr("XML, a record per %1").arg(toQString(tree.branch(plans.front().record()).name)));
    QStringList unread = unreadParts(tree, roots, plans);
    if (parsed.hasSchema)
        unread << tr("the schema");
    if (!unread.isEmpty())
        remarks << tr("not read: %1").arg(shortList(unread));
    if (parsed.isPartial)
        remarks << previewRemark();
    return remarks.join("; ");
}

Result<QString> readXml(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(const QString start, startOfXmlFile(open, options.encoding));
    if (looksLikeSpreadsheet(start))
        return readSpreadsheetMl(open, options, grids);
    return readRecords(open, options, grids);
}

bool recognisesXml(const FileStart& file, const ReadOptions& options)
{
    const std::string_view text = trimmed(file.text);
    if (!text.starts_with('<'))
        return false;
    const QString start = toQString(text.substr(0, 65536));
    const bool hasTags = !options.rootTag.isEmpty() || !options.rowTag.isEmpty();
    return hasTags || looksLikeXml(start);
}

} // namespace

const Format xmlFormat{"xml", recognisesXml, readXml};

} // namespace cupel
