#include "core/engine/upkeep.h"

#include "core/engine/checks.h"
#include "core/engine/load/row_text.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <set>

namespace cupel {
namespace {

QString describe(const Catalog& catalog, const std::vector<Mapping>& mappings)
{
    const Values unset = valuesOf(Mapping());
    QStringList texts;
    for (const Mapping& mapping : mappings) {
        const CanonicalColumn* column =
            mapping.columnId.isEmpty() ? nullptr : catalog.columnCalled(mapping.dataset, mapping.columnId);
        QStringList parts{column ? column->name : mapping.columnId.isEmpty() ? tr("ignored") : mapping.columnId};
        const Values values = valuesOf(mapping);
        for (const QString& name : values.keys())
            if (values[name] != unset[name] && !QStringList{"dataset", "vendor_id", "vendor_column_name",
                                                            "canonical_column_id", "notes", "author", "mapped_at"}
                                                    .contains(name))
                parts << name + ' ' + values[name];
        texts << parts.join(", ");
    }
    return texts.isEmpty() ? tr("unmapped") : texts.join("; ");
}

template <class T>
std::vector<T> rowsNaming(const Catalog& catalog, const CanonicalColumn& column)
{
    std::vector<T> rows;
    std::ranges::copy_if(catalog.all<T>(), std::back_inserter(rows), [&](const T& row) {
        return row.dataset == column.dataset && row.columnId == column.columnId;
    });
    return rows;
}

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

Result<std::vector<MappingChange>> mappingHistory(Project& project, const AttributeRef& from)
{
    std::vector<MappingChange> history;
    const auto take = [&](const QVariantList& row) {
        if (history.empty() || history.back().commandId != row[0].toLongLong())
            history.push_back(
                {row[0].toLongLong(), row[1].toString(), row[2].toString(), row[3].toString(), row[4].toString()});
        for (const int side : {5, 6})
            if (!row[side].toString().isEmpty())
                (side == 5 ? history.back().before : history.back().after)
                    .push_back(fromRow<Mapping>(QJsonDocument::fromJson(row[side].toByteArray()).toVariant().toMap()));
    };
    CUPEL_TRY(project.query([&](Database& database) {
        return database.each(
            "SELECT l.id, logged_at, author, name, state, row_before, row_after "
            "FROM command_changes JOIN command_log l ON l.id = command_id WHERE table_name = ? AND "
            "json_extract(coalesce(row_after, row_before), '$.dataset') = ? AND "
            "json_extract(coalesce(row_after, row_before), '$.vendor_id') = ? AND "
            "json_extract(coalesce(row_after, row_before), '$.vendor_column_name') = ? ORDER BY l.id DESC",
            {Mapping::table, from.dataset, from.vendor, from.attribute}, take);
    }));
    return history;
}

ListingPtr historyListing(const Catalog& catalog, const std::vector<MappingChange>& history)
{
    std::vector<QStringList> rows;
    for (const MappingChange& change : history)
        rows.push_back({change.time, change.author, describe(catalog, change.before), describe(catalog, change.after),
                        change.after.empty() ? QString() : change.after.front().notes, change.command, change.state,
                        QString::number(change.commandId)});
    return listingOf({"logged_at", "author", "before", "after", "notes", "command", "state", "command_id"},
                     std::move(rows));
}

Status revertChange(Edit& edit, const MappingChange& change)
{
    for (const std::vector<Mapping>* side : {&change.after, &change.before}) {
        for (Mapping mapping : *side) {
            std::vector<Mapping> wanted = mappingsOf(edit.catalog(), attributeOf(mapping));
            std::erase_if(wanted, [&](const Mapping& one) { return one.columnId == mapping.columnId; });
            if (side == &change.before) {
                CUPEL_TRY(checkRecipe(edit.catalog(), mapping));
                // What later edits mapped it to gives way.
                std::erase_if(wanted, [&](const Mapping& one) {
                    return one.id > mapping.id && std::ranges::count(*side, one.columnId, &Mapping::columnId) == 0 &&
                           one.mappedAt >= change.time;
                });
                wanted.push_back(mapping);
            }
            CUPEL_TRY(setMappings(edit, attributeOf(mapping), wanted));
            edit.setName(tr("Revert a mapping of %1").arg(inQuotes(mapping.attribute)));
        }
    }
    return {};
}

QString describeDependents(const Snapshot& snapshot, int index)
{
    const Catalog& catalog = snapshot.catalog();
    const CanonicalColumn& column = *snapshot.silver->columns[index];
    const std::vector<Mapping> mappings = rowsNaming<Mapping>(catalog, column);
    QStringList vendors;
    for (const Mapping& mapping : mappings)
        vendors << mapping.vendor;
    vendors.removeDuplicates();
    QStringList parts{counted(std::ssize(mappings), tr("%1 mapping"), tr("%1 mappings")) +
                      (vendors.isEmpty() ? QString() : " (" + vendors.join(", ") + ')')};
    const auto add = [&](size_t count, const QString& one, const QString& many) {
        if (count > 0)
            parts << counted(static_cast<int64_t>(count), one, many);
    };
    add(rowsNaming<Rule>(catalog, column).size(), tr("%1 rule"), tr("%1 rules"));
    add(rowsNaming<RowFilter>(catalog, column).size(), tr("%1 filter"), tr("%1 filters"));
    add(rowsNaming<ValueMapEntry>(catalog, column).size(), tr("%1 mapped value"), tr("%1 mapped values"));
    add(rowsNaming<ColumnDefault>(catalog, column).size(), tr("%1 default"), tr("%1 defaults"));
    add(rowsNaming<UnitFactor>(catalog, column).size(), tr("%1 unit factor"), tr("%1 unit factors"));
    add(rowsNaming<Decision>(catalog, column).size(), tr("%1 waiver or pick"), tr("%1 waivers and picks"));
    int64_t values = 0;
    for (int64_t row = 0; row < snapshot.gold->rowCount(); ++row)
        values += snapshot.gold->winnerOf(row, index) >= 0 ? 1 : 0;
    const QString text = tr("%1 has %2, and %3.")
                             .arg(inQuotes(column.name), parts.join(", "),
                                  counted(values, tr("%1 value in gold"), tr("%1 values in gold")));
    return column.isKey ? text + ' ' + tr("It is part of the key, which decides what a row is.") : text;
}

QString describeRenaming(const Snapshot& snapshot, int index)
{
    const QString& name = snapshot.silver->columns[index]->name;
    const QRegularExpression word("(?<!\\w)" + QRegularExpression::escape(name) + "(?!\\w)",
                                  QRegularExpression::CaseInsensitiveOption);
    QString text = tr("Its mappings, rules and decisions follow the new name. Programs that read %1 from an export "
                      "must change.")
                       .arg(inQuotes(name));
    for (const SavedQuery& query : snapshot.catalog().all<SavedQuery>())
        if (query.dataset == snapshot.silver->dataset && query.sql.contains(word))
            text += ' ' + tr("The saved query %1 names it, and is not rewritten.").arg(inQuotes(query.name));
    return text;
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
