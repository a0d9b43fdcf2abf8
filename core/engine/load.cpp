#include "core/engine/load.h"

#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/engine/catalog_listings.h"
#include "core/engine/loaded_rows.h"
#include "core/silver/values.h"

#include <QFileInfo>

namespace cupel {
namespace {

Status takeFlag(const LoadedRow& row, const char* name, bool& flag)
{
    if (!row.has(name))
        return {};
    const Result<QString> typed = typedValue(row.text(name), DataType::Boolean);
    if (!typed)
        return row.at(name, fail(tr("%1 is neither true nor false.").arg(inQuotes(row.text(name))),
                                 tr("Write true or false, or leave it empty.")));
    flag = *typed == "true";
    return {};
}

Status loadColumn(Edit& edit, const QString& dataset, const LoadedRow& row, QStringList& seen)
{
    const QString id = row.text("canonical_column_id");
    const QString name = row.text("canonical_column_name");
    const CanonicalColumn* old = edit.catalog().columnCalled(dataset, id.isEmpty() ? name : id);
    CanonicalColumn column = old ? *old : CanonicalColumn{.dataset = dataset, .columnId = id};
    if (old && seen.contains(old->columnId))
        return fail(tr("%1 is in the file twice.").arg(inQuotes(id.isEmpty() ? name : id)),
                    tr("Keep one of the rows."));
    column.name = name;
    for (const auto& [heading, member] : {std::pair("column_category", &column.category),
                                          {"description", &column.description},
                                          {"unit", &column.unit},
                                          {"min", &column.min},
                                          {"max", &column.max},
                                          {"synonyms", &column.synonyms}})
        row.take(heading, *member);
    if (row.has("data_type")) {
        const std::optional<DataType> type =
            row.text("data_type").isEmpty() ? DataType::String : dataTypeNamed(row.text("data_type"));
        if (!type)
            return row.at("data_type", fail(tr("%1 is not a data type.").arg(inQuotes(row.text("data_type"))),
                                            tr("Use one of: %1.").arg(dataTypeNames().join(", "))));
        column.type = *type;
    }
    CUPEL_TRY(takeFlag(row, "is_key", column.isKey));
    CUPEL_TRY(takeFlag(row, "required", column.isRequired));
    CUPEL_TRY(typeBounds(column));
    CUPEL_ASSIGN(seen.emplace_back(), putColumn(edit, column));
    return {};
}

Status loadColumns(Edit& edit, const QString& dataset, const std::vector<LoadedRow>& rows)
{
    QStringList seen;
    for (const LoadedRow& row : rows)
        CUPEL_TRY(row.within(loadColumn(edit, dataset, row, seen)));
    return {};
}

Status loadVendor(Edit& edit, const LoadedRow& row)
{
    const Vendor* old = edit.catalog().vendorNamed(row.text("vendor_id"));
    Vendor vendor = old ? *old : Vendor{.name = row.text("vendor_id")};
    if (row.has("priority")) {
        const QString priority = typedValue(row.text("priority"), DataType::Integer).value_or("?");
        bool isNumber = true;
        vendor.priority = priority.isEmpty() ? 0 : priority.toInt(&isNumber);
        if (!isNumber)
            return row.at("priority", fail(tr("%1 is not a whole number.").arg(inQuotes(row.text("priority"))),
                                           tr("Give a priority such as 1 or 2.")));
    }
    row.take("decimal_mark", vendor.decimalMark);
    row.take("thousands_mark", vendor.thousandsMark);
    if (row.has("thousands_mark") && (row.written("thousands_mark") == " " || vendor.thousandsMark == "space"))
        vendor.thousandsMark = " ";
    row.take("date_order", vendor.dateOrder);
    vendor.dateOrder = vendor.dateOrder.toLower();
    return putVendor(edit, vendor);
}

Status loadVendors(Edit& edit, const QString& /*dataset*/, const std::vector<LoadedRow>& rows)
{
    for (const LoadedRow& row : rows)
        CUPEL_TRY(row.within(loadVendor(edit, row)));
    return {};
}

Result<Mapping> mappingIn(Edit& edit, const QString& dataset, const LoadedRow& row)
{
    Mapping mapping{
        .dataset = dataset, .feedId = row.text("feed_id").toLongLong(), .attribute = row.written("vendor_column_name")};
    CUPEL_ASSIGN(mapping.vendor, ensureVendor(edit, row.text("vendor_id")));
    if (const Feed* feed = edit.catalog().find<Feed>(mapping.feedId);
        !row.text("feed_id").isEmpty() && (!feed || feed->vendor != mapping.vendor))
        return row.at("feed_id", fail(tr("%1 has no feed %2.").arg(mapping.vendor, inQuotes(row.text("feed_id"))),
                                      tr("Leave it empty for all the vendor's files.")));
    if (const QString name = row.text("canonical_column_id"); !name.isEmpty()) {
        const Result<const CanonicalColumn*> column = existingColumn(edit.catalog(), dataset, name);
        if (!column)
            return row.at("canonical_column_id", Failure(column.error()));
        mapping.columnId = (*column)->columnId;
    }
    for (const Mapping& old : mappingsOf(edit.catalog(), attributeOf(mapping)))
        if (old.columnId == mapping.columnId)
            mapping = old;
    row.take("notes", mapping.notes);
    row.take("unit", mapping.unit);
    row.take("factor", mapping.factor);
    return mapping;
}

/// The rows about one attribute together say what its mappings are.
Status loadMappings(Edit& edit, const QString& dataset, const std::vector<LoadedRow>& rows)
{
    std::map<std::tuple<QString, int64_t, QString>, size_t> places;
    std::vector<std::pair<const LoadedRow*, std::vector<Mapping>>> groups;
    for (const LoadedRow& row : rows) {
        CUPEL_ASSIGN(const Mapping mapping, row.within(mappingIn(edit, dataset, row)));
        const auto [place, isNew] =
            places.try_emplace({mapping.vendor, mapping.feedId, mapping.attribute}, groups.size());
        auto& group = isNew ? groups.emplace_back() : groups[place->second];
        group.first = &row;
        std::erase_if(group.second, [&](const Mapping& other) { return other.columnId == mapping.columnId; });
        group.second.push_back(mapping);
    }
    for (const auto& [lastRow, mappings] : groups)
        CUPEL_TRY(lastRow->within(setMappings(edit, attributeOf(mappings.front()), mappings)));
    return {};
}

struct Loadable {
    const char* name;
    QStringList required;
    QStringList (*headings)();
    Status (*load)(Edit&, const QString& dataset, const std::vector<LoadedRow>&);
};

const std::array<Loadable, 3>& loadables()
{
    static const std::array<Loadable, 3> tables{{
        {"columns", {"canonical_column_name"}, columnHeadings, loadColumns},
        {"vendors", {"vendor_id"}, vendorHeadings, loadVendors},
        {"mappings", {"vendor_id", "vendor_column_name", "canonical_column_id"}, mappingHeadings, loadMappings},
    }};
    return tables;
}

} // namespace

QStringList loadableTables()
{
    QStringList names;
    for (const Loadable& table : loadables())
        names << table.name;
    return names;
}

Status loadTable(Edit& edit, const QString& datasetName, const QString& table, const QString& path,
                 const OptionText& options)
{
    const qsizetype index = loadableTables().indexOf(table);
    if (index < 0)
        return fail(tr("%1 cannot be loaded.").arg(inQuotes(table)),
                    tr("These can: %1.").arg(loadableTables().join(", ")));
    const Loadable& kind = loadables()[index];
    CUPEL_ASSIGN(const LoadedRows loaded, inFile(path, readRows(path, options, kind.headings(), kind.required)));
    CUPEL_ASSIGN(const QString dataset, ensureDataset(edit, datasetName));
    CUPEL_TRY(inFile(path, kind.load(edit, dataset, loaded.rows)));
    const QString name = QFileInfo(path).fileName();
    if (!loaded.unknownHeadings.isEmpty())
        edit.notice(tr("%1: not loaded, because %2 has no such column: %3.")
                        .arg(name, table, loaded.unknownHeadings.join(", ")));
    edit.setName(tr("Load %1 from %2").arg(table, name));
    return {};
}

Status typeBounds(CanonicalColumn& column)
{
    const DataType type = column.type == DataType::Integer ? DataType::Numeric : column.type;
    CUPEL_ASSIGN(column.min, typedValue(column.min, type));
    CUPEL_ASSIGN(column.max, typedValue(column.max, type));
    return {};
}

} // namespace cupel
