#include "core/read/json/json.h"

#include "core/base/text.h"
#include "core/read/json/json_parser.h"
#include "core/read/json/json_scanner.h"
#include "core/read/json/orientation.h"
#include "core/read/tree/table_writer.h"

#include <QSet>

namespace cupel {
namespace {

/// The branch of the documents in the file.
constexpr BranchId document = 1;

QString pathOf(const Tree& tree, BranchId id)
{
    return namesBetween(tree, document, id).join('.');
}

/// The arrays of objects or arrays that are reached through objects alone.
void findCollections(const Tree& tree, BranchId id, std::vector<BranchId>& found)
{
    for (const BranchId child : tree.branch(id).children) {
        if (!tree.branch(child).isItem)
            findCollections(tree, child, found);
        else if (!tree.branch(child).children.empty())
            found.push_back(child);
    }
}

BranchId proposeRecords(const Tree& tree)
{
    const Branch& top = tree.branch(document);
    const std::optional<BranchId> items = tree.itemsOf(document);
    if (items && top.isAlways(NodeKind::Array) &&
        (top.nodeCount == 1 || tree.branch(*items).isAlways(NodeKind::Object)))
        return *items;
    std::vector<BranchId> collections;
    if (top.nodeCount == 1)
        findCollections(tree, document, collections);
    if (collections.empty())
        return document;
    return *std::ranges::max_element(collections, {}, [&](BranchId id) { return weightOf(tree, id); });
}

/// Compares whole paths, as a key may itself hold dots.
Result<BranchId> findRecords(const Tree& tree, const QString& collection)
{
    if (collection == ".")
        return tree.branch(document).nodeCount == 1 ? tree.itemsOf(document).value_or(document) : document;
    QStringList arrays;
    for (BranchId id = document + 1; id < tree.branchCount(); ++id) {
        const Branch& branch = tree.branch(id);
        if (branch.isItem || (!branch.has(NodeKind::Array) && !branch.has(NodeKind::Object)))
            continue;
        const QString path = pathOf(tree, id);
        if (path == collection && branch.children.empty())
            return fail(tr("The collection %1 is empty.").arg(inQuotes(collection)),
                        tr("Name another (--collection), or ask the vendor to send the file again."));
        if (path == collection)
            return tree.itemsOf(id).value_or(id);
        if (branch.has(NodeKind::Array))
            arrays << path;
    }
    return fail(tr("The JSON has no collection %1.").arg(inQuotes(collection)),
                arrays.isEmpty() ? tr("Leave the collection empty (--collection).")
                                 : tr("Name one of these (--collection): %1.").arg(shortList(arrays)));
}

/// A record's fields are named from the record, and those around it from the top of the document.
TablePlan namedPlan(const Tree& tree, BranchId record)
{
    TablePlan plan = planTable(tree, document, record);
    plan.sheet = pathOf(tree, record);
    QSet<QString> ownNames;
    for (PlannedColumn& column : plan.columns) {
        const QStringList names = namesBetween(tree, column.isInRecord ? record : document, column.branch);
        column.name = names.isEmpty() ? "value" : names.join('.');
        if (column.isInRecord)
            ownNames << column.name;
    }
    for (PlannedColumn& column : plan.columns)
        if (!column.isInRecord && ownNames.contains(column.name))
            column.name.prepend("$.");
    plan.isHeadless = tree.branch(record).isItem && tree.branch(record).isAlways(NodeKind::Array);
    return plan;
}

/// The first plan, and unless a collection is named, one more for all that it passes over.
Result<std::vector<TablePlan>> planSheets(const Tree& tree, const QString& collection, QStringList& notRead)
{
    CUPEL_ASSIGN(const BranchId record, collection.isEmpty() ? proposeRecords(tree) : findRecords(tree, collection));
    const TablePlan first = namedPlan(tree, record);
    std::vector<TablePlan> plans{first};
    if (collection.isEmpty())
        CUPEL_TRY(checkSheetCount(first.passedOver.size(), tr("Name the one to read (--collection).")));
    for (const BranchId other : first.passedOver) {
        if (collection.isEmpty())
            plans.push_back(namedPlan(tree, other));
        else
            notRead << pathOf(tree, other);
    }
    if (std::ranges::all_of(plans, &TablePlan::isHeadless))
        for (const PlannedColumn& column : first.columns)
            if (!column.isInRecord)
                notRead << column.name;
    return plans;
}

QString orientationName(Orientation orientation)
{
    if (orientation == Orientation::Keyed)
        return tr("a record per key");
    return orientation == Orientation::Columns ? tr("stored by column") : tr("names listed apart");
}

Result<QString> readJson(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(ParsedJson parsed, parseJson(open, options.encoding, grids.isPreview()));
    if (parsed.isPartial && !options.collection.isEmpty() && !findRecords(parsed.tree, options.collection)) {
        CUPEL_ASSIGN(parsed, parseJson(open, options.encoding, false));
    }
    Tree& tree = parsed.tree;
    const bool isOneDocument = tree.branch(document).nodeCount == 1;
    if (tree.branch(document).children.empty())
        return fail(tr("The JSON holds no records."), tr("Ask the vendor to send it again."));

    QString collection = options.collection;
    const std::optional<OrientedTable> oriented = findOrientedTable(tree, collection);
    if (oriented) {
        if (!collection.isEmpty())
            collection = oriented->collection;
        CUPEL_ASSIGN(tree, withRecords(tree, *oriented));
    }
    QStringList notRead;
    CUPEL_ASSIGN(const std::vector<TablePlan> plans, planSheets(tree, collection, notRead));
    CUPEL_ASSIGN(QStringList remarks, writeTables(tree, plans, grids));

    QStringList choice{isOneDocument ? tr("JSON") : tr("JSON Lines")};
    if (!plans.front().sheet.isEmpty())
        choice << tr("collection %1").arg(plans.front().sheet);
    else if (isOneDocument && plans.front().record() == document)
        choice << tr("one record");
    if (oriented || parsed.hasKeyedRecords)
        choice << orientationName(parsed.hasKeyedRecords ? Orientation::Keyed : oriented->orientation);
    remarks.prepend(choice.join(", "));
    if (!notRead.isEmpty())
        remarks << tr("not read: %1").arg(shortList(notRead));
    if (parsed.isPartial)
        remarks << previewRemark();
    return remarks.join("; ");
}

bool recognisesJson(const FileStart& start, const ReadOptions& options)
{
    const std::string_view text = trimmed(start.text);
    return looksLikeJson(text) || (!options.collection.isEmpty() && (text.starts_with('{') || text.starts_with('[')));
}

} // namespace

const Format jsonFormat{"json", recognisesJson, readJson};

} // namespace cupel
