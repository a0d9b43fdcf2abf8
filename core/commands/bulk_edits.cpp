#include "core/commands/bulk_edits.h"

#include "core/commands/validation.h"
#include "core/silver/values/units.h"

#include <set>

namespace cupel {
namespace {

/// A row that `into` already has for the same thing stays, and the other goes with its column.
template <class T, class Identity>
void moveRows(Edit& edit, const CanonicalColumn& from, const CanonicalColumn& into, const Identity& identityOf)
{
    const std::vector<T> taken = rowsNaming<T>(edit.catalog(), into);
    for (T row : rowsNaming<T>(edit.catalog(), from)) {
        row.columnId = into.columnId;
        if (std::ranges::count(taken, identityOf(row), identityOf) == 0)
            edit.put(row);
    }
}

} // namespace

Status copyMappings(Edit& edit, const std::vector<AttributeRef>& attributes, const QString& to)
{
    if (!edit.catalog().vendorNamed(to))
        edit.notice(tr("%1 is a new vendor.").arg(inQuotes(to)));
    CUPEL_ASSIGN(const QString vendor, ensureVendor(edit, to));
    int64_t count = 0;
    for (const AttributeRef& from : attributes) {
        const AttributeRef target{from.dataset, vendor, from.attribute};
        if (from.feedId != 0 || from.tableId != 0 || !mappingsOf(edit.catalog(), target).empty() ||
            mappingsOf(edit.catalog(), from).empty())
            continue;
        CUPEL_TRY(setMappings(edit, target, mappingsOf(edit.catalog(), from)));
        ++count;
    }
    if (const int64_t skipped = std::ssize(attributes) - count; skipped > 0)
        edit.notice(tr("%1 not copied: unmapped, for one feed or table only, or already mapped by %2.")
                        .arg(counted(skipped, tr("%1 attribute is"), tr("%1 attributes are")), vendor));
    edit.setName(tr("Copy %1 to %2").arg(counted(count, tr("%1 mapping"), tr("%1 mappings")), vendor));
    return {};
}

Status mapAttributes(Edit& edit, const std::vector<AttributeRef>& attributes, const QString& columnId, MapMode mode)
{
    for (const AttributeRef& from : attributes)
        CUPEL_TRY(mapAttribute(edit, from, columnId, mode));
    if (attributes.size() < 2)
        return {};
    const CanonicalColumn* column = edit.catalog().columnCalled(attributes.front().dataset, columnId);
    const QString count = grouped(std::ssize(attributes));
    edit.setName(columnId.isEmpty() ? tr("Ignore %1 attributes").arg(count)
                                    : tr("Map %1 attributes to %2").arg(count, column ? column->name : columnId));
    return {};
}

QString describeOverwritten(const Catalog& catalog, const std::vector<Mapping>& mappings, const QString& columnId)
{
    constexpr int mostNamed = 5;
    QStringList lost;
    for (const Mapping& mapping : mappings) {
        if (mapping.id == 0 || mapping.columnId == columnId)
            continue;
        const CanonicalColumn* column =
            mapping.columnId.isEmpty() ? nullptr : catalog.columnCalled(mapping.dataset, mapping.columnId);
        lost << (column ? tr("%1 of %2 now feeds %3").arg(inQuotes(mapping.attribute), mapping.vendor, column->name)
                        : tr("%1 of %2 is now ignored").arg(inQuotes(mapping.attribute), mapping.vendor));
    }
    if (lost.isEmpty())
        return {};
    const QString count = counted(lost.size(), tr("%1 mapping"), tr("%1 mappings"));
    if (lost.size() > mostNamed)
        lost = lost.first(mostNamed) << tr("and %1 more").arg(grouped(lost.size() - mostNamed));
    return tr("Overwrites %1: %2.").arg(count, lost.join("; "));
}

QString describeOverwritten(const Catalog& catalog, const std::vector<AttributeRef>& attributes,
                            const QString& columnId, MapMode mode)
{
    std::vector<Mapping> mappings;
    for (const AttributeRef& from : attributes)
        for (const Mapping& mapping : mappingsOf(catalog, from))
            if (mode == MapMode::Instead || columnId.isEmpty() || mapping.columnId.isEmpty())
                mappings.push_back(mapping);
    return describeOverwritten(catalog, mappings, columnId);
}

Status mergeColumns(Edit& edit, const CanonicalColumn& from, const CanonicalColumn& into)
{
    if (from.id == into.id || from.isKey != into.isKey ||
        (from.type != into.type && !(isNumeric(from.type) && into.type == DataType::Numeric)))
        return fail(tr("%1 cannot be merged into %2.").arg(inQuotes(from.name), inQuotes(into.name)),
                    tr("Choose two columns of one type, both in the key or neither."));
    CUPEL_TRY(refuseComputed(&into));
    const Units units(edit.catalog().all<UnitSpelling>());
    if (from.unit.isEmpty() != into.unit.isEmpty() || (!from.unit.isEmpty() && !units.between(from.unit, into.unit)))
        return fail(tr("The unit of %1 does not convert to that of %2.").arg(inQuotes(from.name), inQuotes(into.name)),
                    tr("Give both a unit of one kind first."));
    const auto valueMapOf = [&](const CanonicalColumn& column) {
        std::set<std::array<QString, 3>> entries;
        for (const ValueMapEntry& entry : rowsNaming<ValueMapEntry>(edit.catalog(), column))
            entries.insert({entry.vendor, entry.from, entry.to});
        return entries;
    };
    if (valueMapOf(from) != valueMapOf(into))
        return fail(tr("%1 and %2 have different value maps, so a merge would change values.")
                        .arg(inQuotes(from.name), inQuotes(into.name)),
                    tr("Give them the same entries first."));
    const bool isSameUnit = units.isSame(from.unit, into.unit);
    if (!isSameUnit && (!rowsNaming<ColumnDefault>(edit.catalog(), from).empty() ||
                        !rowsNaming<RowFilter>(edit.catalog(), from).empty() ||
                        std::ranges::any_of(rowsNaming<Mapping>(edit.catalog(), from),
                                            [](const Mapping& one) { return !one.offset.isEmpty(); })))
        return fail(tr("%1 has a default, a filter or an offset in its own unit.").arg(inQuotes(from.name)),
                    tr("Remove that first."));
    for (Mapping mapping : rowsNaming<Mapping>(edit.catalog(), from)) {
        // Values that state no unit were taken to be in that of their old column, and still are.
        if (!isSameUnit && mapping.unit.isEmpty() && mapping.unitAttribute.isEmpty() &&
            units.inName(mapping.attribute, from.unit).isEmpty())
            mapping.unit = from.unit;
        edit.put(mapping);
    }
    moveRows<Mapping>(edit, from, into, attributeOf);

    moveRows<ColumnDefault>(edit, from, into, [](const ColumnDefault& one) { return one.vendor; });
    moveRows<UnitFactor>(edit, from, into, [](const UnitFactor& one) { return one.unit; });
    moveRows<RowFilter>(edit, from, into, [](const RowFilter& one) { return one.id; });
    CanonicalColumn merged = into;
    QStringList synonyms = itemsOf(into.synonyms + '|' + from.name + '|' + from.synonyms);
    synonyms.removeDuplicates();
    merged.synonyms = synonyms.join('|');
    const QString name = tr("Merge %1 into %2").arg(inQuotes(from.name), inQuotes(into.name));
    removeColumn(edit, CanonicalColumn(from));
    edit.put(merged);
    edit.setName(name);
    return {};
}

} // namespace cupel
