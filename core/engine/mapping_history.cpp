#include "core/engine/mapping_history.h"

#include "core/commands/validation.h"

#include <QJsonDocument>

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

} // namespace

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
    return listingOf({headed("logged_at", "Time", DataType::Timestamp), headed("author", "By"),
                      headed("before", "Before"), headed("after", "After"), headed("notes", "Note"),
                      headed("command", "Change"), headed("state", "State"),
                      headed("command_id", "Step", DataType::Integer)},
                     std::move(rows));
}

Status revertChange(Edit& edit, const MappingChange& change)
{
    for (const std::vector<Mapping>* side : {&change.after, &change.before}) {
        for (Mapping mapping : *side) {
            std::vector<Mapping> wanted = mappingsOf(edit.catalog(), attributeOf(mapping));
            std::erase_if(wanted, [&](const Mapping& one) { return one.columnId == mapping.columnId; });
            if (side == &change.before) {
                CUPEL_TRY(validateRecipe(edit.catalog(), mapping));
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

} // namespace cupel
