#include "core/catalog/commands.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/catalog/categories.h"
#include "core/catalog/command_log.h"

#include <QRegularExpression>
#include <QTimeZone>

namespace cupel {
namespace {

Status checkRange(const CanonicalColumn& column)
{
    if (column.min.isEmpty() && column.max.isEmpty())
        return {};
    if (!isOrdered(column.type))
        return fail(tr("A column of type %1 cannot have a min or a max.").arg(nameOf(column.type)),
                    tr("Give %1 a type such as numeric or date, or leave them empty.").arg(inQuotes(column.name)));
    if (column.min.isEmpty() || column.max.isEmpty())
        return {};
    if (isNumeric(column.type) ? compareDecimals(column.min.toStdString(), column.max.toStdString()) > 0
                               : column.min > column.max)
        return fail(tr("The min of %1 is above its max.").arg(inQuotes(column.name)), tr("Swap them."));
    return {};
}

Status validateCategory(const Catalog& catalog, CanonicalColumn column)
{
    const bool isKey = std::exchange(column.isKey, false);
    if (isKey && !isInWideGold(column))
        return fail(tr("%1 is of the category %2, so it cannot be part of the key.")
                        .arg(inQuotes(column.name), column.category),
                    tr("Leave it out of the key: duplicates and blanks are kept apart without it."));
    if (!isRole(column))
        return {};
    if (column.type != DataType::String)
        return fail(tr("%1 holds roles, which are words.").arg(inQuotes(column.name)), tr("Give it the type string."));
    for (const CanonicalColumn* other : catalog.columnsOf(column.dataset))
        if (other->id != column.id && isRole(*other))
            return fail(tr("A sample has one role, and %1 holds it.").arg(inQuotes(other->name)),
                        tr("Map to that column."));
    return {};
}

/// Takes out the objectives, standards and details that are about the column.
void removeFromQuality(Edit& edit, const CanonicalColumn& column)
{
    const auto names = [&](const auto& row, const QStringList& ids) {
        return row.dataset == column.dataset && ids.contains(column.columnId);
    };
    edit.removeIf<Objective>([&](const Objective& row) { return names(row, {row.columnId, row.start, row.end}); });
    edit.removeIf<Standard>([&](const Standard& row) { return names(row, {row.columnId}); });
    edit.removeIf<DetailUsage>([&](const DetailUsage& row) { return names(row, {row.columnId}); });
    edit.removeIf<ResultDetail>([&](const ResultDetail& row) { return names(row, {row.columnId, row.detailId}); });
}

Status validateMapping(const Catalog& catalog, const Mapping& mapping)
{
    if (mapping.attribute.isEmpty())
        return fail(tr("The mapping names no attribute."), tr("Give the vendor's name for the column."));
    if (mapping.columnId.isEmpty())
        return {};
    return existingColumn(catalog, mapping.dataset, mapping.columnId).and_then(refuseComputed);
}

} // namespace

Result<QString> ensureVendor(Edit& edit, const QString& name)
{
    if (const Vendor* vendor = edit.catalog().vendorNamed(name))
        return vendor->name;
    CUPEL_TRY(putVendor(edit, {.name = name.trimmed()}));
    return name.trimmed();
}

Result<QString> ensureDataset(Edit& edit, const QString& name)
{
    if (const Dataset* dataset = edit.catalog().datasetNamed(name))
        return dataset->name;
    if (name.trimmed().isEmpty())
        return fail(tr("The dataset has no name."), tr("Give it one."));
    edit.put(Dataset{.name = name.trimmed()});
    return name.trimmed();
}

Result<QString> existingDataset(const Catalog& catalog, const QString& name)
{
    if (const Dataset* dataset = catalog.datasetNamed(name))
        return dataset->name;
    QStringList names;
    for (const Dataset& dataset : catalog.all<Dataset>())
        names << dataset.name;
    return fail(tr("There is no dataset %1.").arg(inQuotes(name)), tr("The project has: %1.").arg(names.join(", ")));
}

Result<QString> existingVendor(const Catalog& catalog, const QString& name)
{
    if (const Vendor* vendor = catalog.vendorNamed(name))
        return vendor->name;
    return fail(tr("There is no vendor %1.").arg(inQuotes(name)), tr("The vendors table lists them."));
}

Result<const CanonicalColumn*> existingColumn(const Catalog& catalog, const QString& dataset, const QString& name)
{
    if (const CanonicalColumn* column = catalog.columnCalled(dataset, name))
        return column;
    return fail(tr("There is no canonical column %1.").arg(inQuotes(name)), tr("Create or load the column first."));
}

Status refuseComputed(const CanonicalColumn* column)
{
    if (column->formula.isEmpty())
        return {};
    return fail(tr("%1 has a formula, so no attribute or default can feed it.").arg(inQuotes(column->name)),
                tr("Keep one or the other."));
}

namespace {

/// Qt's list of zones lacks their other names, such as US/Eastern, though it can load them.
bool isTimeZone(const QString& name)
{
    static const QRegularExpression link(R"(^[A-Za-z]+(/[A-Za-z_+-]+){1,2}$)");
    return QTimeZone::isTimeZoneIdAvailable(name.toUtf8()) ||
           (name.contains(link) && QTimeZone(name.toUtf8()).isValid());
}

} // namespace

Status putVendor(Edit& edit, const Vendor& vendor)
{
    if (vendor.name.isEmpty())
        return fail(tr("The vendor has no name."), tr("Give it one."));
    if (!QStringList{"", ".", ","}.contains(vendor.decimalMark))
        return fail(tr("%1 is not a decimal mark.").arg(inQuotes(vendor.decimalMark)), tr("Use a point or a comma."));
    if (!QStringList{"", ".", ",", " ", "'"}.contains(vendor.thousandsMark))
        return fail(tr("%1 is not a thousands mark.").arg(inQuotes(vendor.thousandsMark)),
                    tr("Use a point, a comma, a space or an apostrophe."));
    if (!vendor.decimalMark.isEmpty() && vendor.decimalMark == vendor.thousandsMark)
        return fail(tr("The decimal mark and the thousands mark are the same."), tr("Change one of them."));
    if (!QStringList{"", "dmy", "mdy", "ymd"}.contains(vendor.dateOrder))
        return fail(tr("%1 is not a date order.").arg(inQuotes(vendor.dateOrder)), tr("Use dmy, mdy or ymd."));
    if (!vendor.timeZone.isEmpty() && !isTimeZone(vendor.timeZone))
        return fail(tr("%1 is not a time zone.").arg(inQuotes(vendor.timeZone)),
                    tr("Name one such as Europe/Berlin, America/Chicago, UTC or UTC+02:00."));
    edit.setName(tr("Edit vendor %1").arg(vendor.name));
    edit.put(vendor);
    return {};
}

Result<QString> putColumn(Edit& edit, CanonicalColumn column)
{
    column.name = column.name.trimmed();
    if (column.name.isEmpty())
        return fail(tr("The canonical column has no name."), tr("Give it one."));
    CUPEL_TRY(checkRange(column));
    CUPEL_TRY(validateCategory(edit.catalog(), column));
    QStringList takenIds;
    for (const CanonicalColumn& other : edit.catalog().all<CanonicalColumn>()) {
        if (other.dataset != column.dataset || other.id == column.id)
            continue;
        if (other.name.compare(column.name, Qt::CaseInsensitive) == 0)
            return fail(tr("There is already a canonical column named %1.").arg(inQuotes(other.name)),
                        tr("Choose another name."));
        takenIds << other.columnId;
        if (column.id == 0)
            column.position = std::max(column.position, other.position + 1);
    }
    for (int attempt = 1; column.columnId.isEmpty() || takenIds.contains(column.columnId); ++attempt)
        column.columnId = attempt == 1 ? column.name : column.name + '_' + QString::number(attempt);
    edit.setName((column.id == 0 ? tr("Create column %1") : tr("Edit column %1")).arg(inQuotes(column.name)));
    edit.put(column);
    return column.columnId;
}

void removeColumn(Edit& edit, const CanonicalColumn& column)
{
    edit.setName(tr("Delete column %1").arg(inQuotes(column.name)));
    const auto namesIt = [&](const auto& row) {
        return row.dataset == column.dataset && row.columnId == column.columnId;
    };
    edit.removeIf<Mapping>(namesIt);
    edit.removeIf<Rule>(namesIt);
    edit.removeIf<RowFilter>(namesIt);
    edit.removeIf<ValueMapEntry>(namesIt);
    edit.removeIf<ColumnDefault>(namesIt);
    edit.removeIf<UnitFactor>(namesIt);
    edit.removeIf<Decision>(namesIt);
    edit.removeIf<Dismissal>(namesIt);
    removeFromQuality(edit, column);
    if (Dataset dataset = *edit.catalog().datasetNamed(column.dataset); dataset.reportDateColumn == column.columnId) {
        dataset.reportDateColumn.clear();
        edit.put(dataset);
    }
    edit.remove<CanonicalColumn>(column.id);
}

void moveColumn(Edit& edit, const CanonicalColumn& column, int position)
{
    edit.setName(tr("Move column %1").arg(inQuotes(column.name)));
    std::vector<CanonicalColumn> columns;
    for (const CanonicalColumn* other : edit.catalog().columnsOf(column.dataset))
        if (other->id != column.id)
            columns.push_back(*other);
    columns.insert(columns.begin() + std::clamp<int64_t>(position, 0, std::ssize(columns)), column);
    for (int i = 0; i < std::ssize(columns); ++i) {
        columns[i].position = i;
        edit.put(columns[i]);
    }
}

Status setKey(Edit& edit, const QString& dataset, const QStringList& columns)
{
    std::vector<int64_t> ids;
    for (const QString& name : columns) {
        CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(edit.catalog(), dataset, name));
        ids.push_back(column->id);
    }
    for (CanonicalColumn column : std::vector(edit.catalog().all<CanonicalColumn>())) {
        column.isKey = std::ranges::count(ids, column.id) > 0;
        if (column.dataset != dataset)
            continue;
        CUPEL_TRY(validateCategory(edit.catalog(), column));
        edit.put(column);
    }
    edit.setName(tr("Change the key"));
    return {};
}

AttributeRef attributeOf(const Mapping& mapping)
{
    return {mapping.dataset, mapping.vendor, mapping.attribute, mapping.feedId, mapping.tableId};
}

std::vector<Mapping> mappingsOf(const Catalog& catalog, const AttributeRef& from)
{
    std::vector<Mapping> mappings;
    for (const Mapping& mapping : catalog.all<Mapping>())
        if (mapping.attribute == from.attribute && attributeOf(mapping) == from)
            mappings.push_back(mapping);
    return mappings;
}

Status setMappings(Edit& edit, const AttributeRef& from, std::vector<Mapping> wanted)
{
    if (wanted.size() > 1 && std::ranges::count(wanted, QString(), &Mapping::columnId) > 0)
        return fail(tr("%1 is both ignored and mapped.").arg(inQuotes(from.attribute)), tr("Keep one or the other."));
    if (wanted.empty())
        edit.setName(tr("Unmap %1").arg(inQuotes(from.attribute)));
    const std::vector<Mapping> old = mappingsOf(edit.catalog(), from);
    for (const Mapping& mapping : old)
        if (std::ranges::count(wanted, mapping.columnId, &Mapping::columnId) == 0)
            edit.remove<Mapping>(mapping.id);
    for (Mapping& mapping : wanted) {
        const auto same = std::ranges::find(old, mapping.columnId, &Mapping::columnId);
        const Mapping before = same == old.end() ? Mapping() : *same;
        std::tie(mapping.dataset, mapping.vendor, mapping.attribute, mapping.feedId, mapping.tableId) =
            std::tie(from.dataset, from.vendor, from.attribute, from.feedId, from.tableId);
        std::tie(mapping.id, mapping.author, mapping.mappedAt) = std::tie(before.id, before.author, before.mappedAt);
        if (mapping == before)
            continue;
        CUPEL_TRY(validateMapping(edit.catalog(), mapping));
        mapping.author = currentAuthor();
        mapping.mappedAt = currentTime();
        edit.put(mapping);
    }
    return {};
}

Status mapAttribute(Edit& edit, const AttributeRef& from, const QString& columnId, MapMode mode)
{
    const CanonicalColumn* column = edit.catalog().columnCalled(from.dataset, columnId);
    const QString id = column ? column->columnId : columnId;
    edit.setName(id.isEmpty() ? tr("Ignore %1").arg(inQuotes(from.attribute))
                              : tr("Map %1 to %2").arg(inQuotes(from.attribute), column ? column->name : id));
    std::vector<Mapping> wanted = mappingsOf(edit.catalog(), from);
    std::erase_if(wanted, [&](const Mapping& mapping) {
        return mapping.columnId != id && (mode == MapMode::Instead || mapping.columnId.isEmpty() || id.isEmpty());
    });
    if (std::ranges::count(wanted, id, &Mapping::columnId) == 0)
        wanted.push_back({.columnId = id});
    return setMappings(edit, from, wanted);
}

Status unmapAttribute(Edit& edit, const AttributeRef& from, const QString& columnId)
{
    edit.setName(tr("Unmap %1").arg(inQuotes(from.attribute)));
    std::vector<Mapping> wanted = mappingsOf(edit.catalog(), from);
    std::erase_if(wanted, [&](const Mapping& mapping) { return mapping.columnId == columnId; });
    return setMappings(edit, from, wanted);
}

} // namespace cupel
