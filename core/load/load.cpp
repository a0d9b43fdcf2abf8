#include "core/load/load.h"

#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/commands/validation.h"
#include "core/engine/project.h"
#include "core/load/catalog_listings.h"
#include "core/load/catalog_table.h"
#include "core/load/row_text.h"

#include "core/load/reference_tables.h"
#include <QFileInfo>
#include <QJsonDocument>
#include <QSet>

namespace cupel {
namespace {

Status finish(Edit& edit, const LoadRequest& request, const LoadedRows& loaded)
{
    const QString name = QFileInfo(request.path).fileName();
    if (!loaded.unknownHeadings.isEmpty())
        edit.notice(tr("%1: not loaded, because %2 has no such column: %3.")
                        .arg(name, request.table, loaded.unknownHeadings.join(", ")));
    edit.setName(tr("Load %1 from %2").arg(request.table, name));
    return inFile(request.path, validateReferences(edit.catalog()));
}

Status placeAtCell(Decision& decision, const Silver& silver, const CellAddress& address, const LoadedRow& row)
{
    CUPEL_ASSIGN(const Subject cell, cellAt(silver, address));
    CUPEL_TRY(anchor(decision, silver, cell));
    const Values now = valuesOf(decision);
    for (const char* name : {"lab_provided_attribute", "lab_provided_value"})
        if (!row.written(name).isEmpty() && row.written(name) != now[name])
            return row.at(
                name,
                fail(tr("%1 has %2 there, not %3.").arg(address.cell, inQuotes(now[name]), inQuotes(row.written(name))),
                     tr("Check the file and the cell.")));
    return {};
}

/// A decision that no longer fits keeps what it was about, or it could come to apply to another record.
/// Returns whether the row is of such a one: by its own word, or because the project has it so.
Result<bool> placeAsStale(Decision& decision, const Catalog& catalog, const std::vector<const Decision*>& stale,
                          const CellAddress& address, const LoadedRow& row)
{
    CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(catalog, address));
    Decision kept = decision;
    kept.vendor = delivery->vendor;
    kept.deliveryId = delivery->id;
    kept.sheet = row.written("sheet");
    kept.cell = address.cell;
    kept.attribute = row.written("lab_provided_attribute");
    kept.expectedText = row.written("lab_provided_value");
    const auto subjectOf = [](const Decision* one) {
        return std::tie(one->kind, one->deliveryId, one->sheet, one->cell, one->attribute, one->expectedText);
    };
    if (const QString key = row.text(staleKeyHeading); !key.isEmpty()) {
        const QJsonDocument parts = QJsonDocument::fromJson(key.toUtf8());
        if (!parts.isArray())
            return row.at(staleKeyHeading,
                          fail(tr("%1 is not a record's key.").arg(inQuotes(key)), tr("Leave it as it was exported.")));
        kept.recordKey = parts.toVariant().toStringList();
    } else if (const auto same = std::ranges::find(stale, subjectOf(&kept), subjectOf); same != stale.end()) {
        kept.recordKey = (*same)->recordKey;
    } else {
        return false;
    }
    decision = kept;
    return true;
}

Result<int64_t> loadDecision(Edit& edit, const Silver& silver, const std::vector<const Decision*>& stale,
                             const LoadedRow& row)
{
    Decision decision;
    Row cells;
    for (const char* name : {"canonical_column_id", "cause", "severity", "value", "rivals", "reason", "vendor_id"})
        cells[name] = row.text(name);
    assign(decision, cells);
    const std::optional<DecisionKind> kind = enumNamed<DecisionKind>(row.text("decision").toLower());
    if (!kind)
        return fail(tr("%1 is not a kind of decision.").arg(inQuotes(row.text("decision"))),
                    tr("Use one of: %1.").arg(namesOf<DecisionKind>().join(", ")));
    decision.kind = *kind;
    const CellAddress address{row.text("file_name"), row.text("sheet"), row.text("cell"), row.text("vendor_id"),
                              row.text("received_at")};
    if (!address.cell.isEmpty()) {
        CUPEL_ASSIGN(const bool isStale, placeAsStale(decision, edit.catalog(), stale, address, row));
        if (isStale)
            edit.notice(tr("%1, %2: the %3 no longer fits its cell, so it is kept but not applied.")
                            .arg(address.file, address.cell, labelOf(decision.kind)));
        else
            CUPEL_TRY(placeAtCell(decision, silver, address, row));
    } else if (!address.file.isEmpty()) {
        CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(edit.catalog(), address));
        decision.deliveryId = delivery->id;
        decision.vendor = delivery->vendor;
    }
    decision.dataset = silver.dataset;
    if (!row.text("author").isEmpty() && !row.text("decided_at").isEmpty()) {
        decision.author = row.text("author");
        CUPEL_ASSIGN(decision.decidedAt, utcTime(row.text("decided_at")));
    }
    return putDecision(edit, decision);
}

} // namespace

QStringList loadableTables()
{
    QStringList names;
    for (const CatalogTable& table : catalogTables())
        names << table.name;
    return names << Decision::table;
}

Status loadTable(Edit& edit, const LoadRequest& request)
{
    const CatalogTable* table = catalogTable(request.table);
    if (!table)
        return fail(tr("%1 cannot be loaded.").arg(inQuotes(request.table)),
                    tr("These can: %1.").arg(loadableTables().join(", ")));
    CUPEL_ASSIGN(LoadedRows loaded, inFile(request.path, readRows(request.path, request.options, table->headings(),
                                                                  table->requiredHeadings())));
    CUPEL_ASSIGN(const QString dataset, ensureDataset(edit, request.dataset));
    CUPEL_TRY(inFile(request.path, table->put(edit, {dataset, std::move(loaded.rows),
                                                     request.replaces ? std::optional(Values()) : std::nullopt})));
    return finish(edit, request, loaded);
}

Status loadDecisions(Edit& edit, const Silver& silver, const LoadRequest& request)
{
    CUPEL_ASSIGN(const LoadedRows loaded,
                 inFile(request.path, readRows(request.path, request.options, decisionHeadings() << staleKeyHeading,
                                               {"reason", "decision"})));
    const std::vector<const Decision*> stale = staleDecisions(silver);
    QSet<int64_t> kept;
    for (const LoadedRow& row : loaded.rows) {
        CUPEL_ASSIGN(const int64_t id, inFile(request.path, row.within(loadDecision(edit, silver, stale, row))));
        kept << id;
    }
    if (request.replaces)
        edit.removeIf<Decision>(
            [&](const Decision& old) { return old.dataset == silver.dataset && !kept.contains(old.id); });
    return finish(edit, request, loaded);
}

Status loadRows(Edit& edit, Project& project, const LoadRequest& request)
{
    if (request.table != Decision::table)
        return loadTable(edit, request);
    Job job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(request.dataset, job));
    return loadDecisions(edit, *snapshot->silver, request);
}

Status loadReference(Edit& edit, const LoadRequest& request)
{
    const QString name = request.table.trimmed();
    CUPEL_ASSIGN(const ReferenceFile file, inFile(request.path, readReference(request.path, request.options)));
    if (file.cells.size() > 0)
        CUPEL_TRY(validate(edit.catalog(), file.cells.at(name, 0)));
    if (!file.reading.isEmpty())
        edit.notice(tr("%1: %2.").arg(QFileInfo(request.path).fileName(), file.reading));
    putReference(edit, name, file.cells);
    return finish(edit, request, {});
}

} // namespace cupel
