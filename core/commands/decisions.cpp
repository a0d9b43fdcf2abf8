#include "core/commands/decisions.h"

#include "core/catalog/command_log.h"
#include "core/catalog/commands.h"
#include "core/gold/findings/disagreement.h"
#include "core/silver/values/currencies.h"

#include <QSet>

namespace cupel {
namespace {

Result<QString> rawText(const Silver& silver, int table, int64_t record, int attribute)
{
    RecordCursor cursor = silver.bronze->cursor(table, attribute);
    QString text = toQString(cursor.at(record).text);
    CUPEL_TRY(cursor.status());
    return text;
}

Status validateCorrectable(const Table& table, int64_t record, int attribute)
{
    if (attribute < 0 || !table.cellOf(record, attribute))
        return fail(tr("That value is in no cell, so there is nothing to correct."),
                    tr("Give the vendor a default, or use a value map."));
    const LongParts& parts = table.parts;
    const int slot = table.slotOf(attribute);
    if (table.attributes[attribute].servesLayout && slot != parts.value && slot != parts.unit && slot != parts.flag &&
        slot != parts.limit && table.attributes[slot].belonging != Belonging::Unit)
        return fail(tr("%1 names the result, which a correction cannot change.")
                        .arg(inQuotes(table.attributes[attribute].name)),
                    tr("Map the attribute that it gives to the right column."));
    return {};
}

auto topicOf(const Decision& one)
{
    return std::tie(one.kind, one.dataset, one.vendor, one.deliveryId, one.sheet, one.cell, one.columnId, one.cause,
                    one.severity);
}

Decision stamped(Decision decision)
{
    if (decision.author.isEmpty()) {
        decision.author = currentAuthor();
        decision.decidedAt = currentTime();
    }
    return decision;
}

/// The flag comes to stand after a number, where it must not read as a limit.
Status validateVerdict(Decision& decision)
{
    static const QRegularExpression letters("^(?!ND$)(?:[A-Z][+-]?){1,8}$");
    decision.value = decision.kind == DecisionKind::Rejection ? QString() : decision.value.toUpper();
    if (decision.kind == DecisionKind::Qualification && !decision.value.contains(letters))
        return fail(tr("%1 cannot be the flag of a result.").arg(inQuotes(decision.value)),
                    tr("Use a letter or two, such as J for an estimate, B for a blank or H for a holding time."));
    return {};
}

Status validateKind(const Catalog& catalog, Decision& decision)
{
    if (decision.reason.trimmed().isEmpty())
        return fail(tr("The %1 has no reason.").arg(labelOf(decision.kind)),
                    tr("Say why, for whoever traces the value later."));
    if (decision.cell.isEmpty() && decision.kind != DecisionKind::Waiver)
        return fail(tr("The %1 names no cell.").arg(labelOf(decision.kind)), tr("Give its file and cell."));
    CUPEL_ASSIGN(decision.vendor, existingVendor(catalog, decision.vendor));
    if (!decision.columnId.isEmpty() || decision.kind == DecisionKind::Pick) {
        CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, decision.dataset, decision.columnId));
        decision.columnId = column->columnId;
    }
    if (decision.kind != DecisionKind::Waiver)
        return decision.judgesResult() ? validateVerdict(decision) : Status();
    const std::optional<Problem> problem = problemWithCause(decision.cause);
    if (!problem || problem == Problem::StaleDecision)
        return fail(tr("%1 is not a cause that can be waived.").arg(inQuotes(decision.cause)),
                    problem ? tr("Take back the decision that no longer fits.")
                            : tr("Take it from the cause column of the findings."));
    if (decision.severity == Severity::Valid)
        decision.severity = severityOf(*problem);
    return {};
}

/// 500 in the place of 5000 g is in grams too.
void keepUnitOfCell(Decision& correction, const Silver& silver, int table)
{
    const std::string written = correction.expectedText.trimmed().toStdString();
    const QString unit = toQString(currencyIn(written).empty() ? splitUnit(written).second : currencyIn(written));
    const int attribute = attributeNamed(silver.bronze->table(table), correction.attribute);
    const auto convertsIt = [&](const ColumnScanPtr& scan) {
        if (!scan || scan->plan.sourceIndex(attribute) == scan->plan.sources.size())
            return false;
        const std::optional<Conversion> route = scan->plan.units->between(unit, scan->plan.unit, scan->plan.factors);
        return route && !route->isIdentity();
    };
    if (!unit.isEmpty() && isPlainDecimal(correction.value.toStdString()) &&
        std::ranges::any_of(silver.tables[table].columns, convertsIt))
        correction.value += ' ' + unit;
}

} // namespace

Result<const Delivery*> deliveryAt(const Catalog& catalog, const CellAddress& address)
{
    if (const Delivery* byId = catalog.find<Delivery>(address.file.toLongLong()); byId && address.vendor.isEmpty())
        return byId;
    std::vector<const Delivery*> found;
    QStringList choices;
    for (const Delivery& delivery : catalog.all<Delivery>()) {
        if (delivery.fileName == address.file &&
            (address.vendor.isEmpty() || catalog.vendorNamed(address.vendor) == catalog.vendorNamed(delivery.vendor)) &&
            (address.receivedAt.isEmpty() || address.receivedAt == delivery.receivedAt)) {
            found.push_back(&delivery);
            choices << tr("%1 (%2, %3)").arg(QString::number(delivery.id), delivery.vendor, delivery.receivedAt);
        }
    }
    if (found.empty() && !address.receivedAt.isEmpty())
        return deliveryAt(catalog, {.file = address.file, .vendor = address.vendor});

    if (found.empty())
        return fail(tr("There is no delivery %1.").arg(inQuotes(address.file)),
                    tr("Give a file's name or its id, as the table deliveries has them."));
    if (found.size() > 1)
        return fail(tr("Several deliveries are named %1.").arg(inQuotes(address.file)),
                    tr("Give the id instead: %1.").arg(choices.join(", ")));
    return found.front();
}

Result<Subject> cellAt(const Silver& silver, const CellAddress& address)
{
    CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(*silver.bronze->catalog, address));
    const std::optional<CellPosition> cell = parseCell(address.cell);
    if (!cell)
        return fail(tr("%1 is not a cell.").arg(inQuotes(address.cell)), tr("Write it as F17."));
    std::vector<Subject> found;
    for (const int index : silver.scope) {
        const Table& table = silver.bronze->table(index);
        if (silver.bronze->tables[index].delivery != delivery ||
            (!address.sheet.isEmpty() && table.grid->sheet != address.sheet))
            continue;
        if (const std::optional<CellOwner> owner = table.ownerOf(*cell); owner && owner->record >= 0)
            found.push_back({.table = index,
                             .record = owner->record,
                             .attribute = table.attributeAt(owner->record, owner->slot),
                             .cell = cell});
    }
    if (found.empty())
        return fail(tr("The cell is in no record of the dataset %1.").arg(inQuotes(silver.dataset)),
                    tr("Check the cell and the sheet."), delivery->fileName, address.cell);
    if (silver.bronze->table(found.front().table).grid != silver.bronze->table(found.back().table).grid)
        return fail(tr("Several sheets have that cell."), tr("Name the sheet."), delivery->fileName, address.cell);
    return found.front();
}

Status anchor(Decision& decision, const Silver& silver, Subject subject)
{
    const Table& table = silver.bronze->table(subject.table);
    const SilverTable& state = silver.tables[subject.table];
    if (subject.attribute < 0) {
        CUPEL_ASSIGN(subject.attribute, silver.attributeOf(subject.table, subject.record, subject.column));
    }
    const auto isOwn = [&](int attribute) {
        return attribute >= 0 && table.isOwn(attribute) && table.cellOf(subject.record, attribute);
    };
    if (decision.kind == DecisionKind::Correction)
        CUPEL_TRY(validateCorrectable(table, subject.record, subject.attribute));
    else
        for (int slot = 0; slot < table.width && !isOwn(subject.attribute); ++slot)
            subject.attribute = table.attributeAt(subject.record, slot);

    const Delivery& delivery = *silver.bronze->tables[subject.table].delivery;
    decision.dataset = silver.dataset;
    decision.vendor = delivery.vendor;
    decision.deliveryId = delivery.id;
    decision.sheet = table.grid->sheet;
    decision.cell = toQString(cellName(table.cellOf(subject.record, subject.attribute).value_or(CellPosition())));
    decision.attribute = table.attributes[subject.attribute].name;
    CUPEL_ASSIGN(decision.expectedText, rawText(silver, subject.table, subject.record, subject.attribute));
    for (const int column : silver.keyColumns) {
        if (!state.columns[column] || !isOwn(subject.attribute))
            continue;
        for (const Source* source : state.columns[column]->plan.allSources()) {
            CUPEL_ASSIGN(const QString text, rawText(silver, subject.table, subject.record, source->cell.attribute));
            decision.recordKey << table.attributes[source->cell.attribute].name << text;
        }
    }
    return {};
}

Result<int64_t> putDecision(Edit& edit, Decision decision)
{
    CUPEL_TRY(validateKind(edit.catalog(), decision));
    for (const Decision& old : edit.catalog().all<Decision>())
        if (topicOf(old) == topicOf(decision))
            decision.id = old.id;
    return edit.put(stamped(std::move(decision)));
}

Status putDecisions(Edit& edit, std::vector<Decision> decisions)
{
    const auto byTopic = [](const Decision* a, const Decision* b) { return topicOf(*a) < topicOf(*b); };
    std::set<const Decision*, decltype(byTopic)> earlier;
    for (const Decision& old : edit.catalog().all<Decision>())
        earlier.insert(&old);
    for (Decision& decision : decisions) {
        CUPEL_TRY(validateKind(edit.catalog(), decision));
        if (const auto old = earlier.find(&decision); old != earlier.end())
            decision.id = (*old)->id;
    }
    for (Decision& decision : decisions)
        edit.put(stamped(std::move(decision)));
    return {};
}

Status correctCell(Edit& edit, const Silver& silver, const Subject& subject, const QString& value,
                   const QString& reason)
{
    Decision decision{.kind = DecisionKind::Correction, .value = value.trimmed(), .reason = reason.trimmed()};
    CUPEL_TRY(anchor(decision, silver, subject));
    keepUnitOfCell(decision, silver, subject.table);
    // What was waived was another value.
    edit.removeIf<Decision>([&](const Decision& old) {
        return old.kind == DecisionKind::Waiver && std::tie(old.deliveryId, old.sheet, old.cell) ==
                                                       std::tie(decision.deliveryId, decision.sheet, decision.cell);
    });
    edit.setName(tr("Correct %1 to %2").arg(decision.cell, inQuotes(decision.value)));
    CUPEL_TRY(putDecision(edit, decision));
    return {};
}

Status deleteRecord(Edit& edit, const Silver& silver, const Subject& subject, const QString& reason)
{
    Decision decision{.kind = DecisionKind::Deletion, .reason = reason.trimmed()};
    CUPEL_TRY(anchor(decision, silver, {subject.table, subject.record}));
    edit.setName(
        tr("Delete record %1 of %2").arg(grouped(subject.record + 1), silver.bronze->tables[subject.table].title()));
    CUPEL_TRY(putDecision(edit, decision));
    return {};
}

Status waive(Edit& edit, const Silver& silver, const Subject& subject, WaiverReach reach, const QString& reason)
{
    const FindingGroup& group = silver.tables[subject.table].findings[subject.findingGroup];
    const Delivery& delivery = *silver.bronze->tables[subject.table].delivery;
    Decision decision{.kind = DecisionKind::Waiver,
                      .dataset = silver.dataset,
                      .vendor = delivery.vendor,
                      .deliveryId = reach == WaiverReach::Vendor ? 0 : delivery.id,
                      .columnId = group.column < 0 ? QString() : silver.columns[group.column]->columnId,
                      .cause = causeOf(group.problem),
                      .severity = group.severity,
                      .reason = reason.trimmed()};
    if (reach == WaiverReach::Finding && !group.isOfTable())
        CUPEL_TRY(anchor(decision, silver, {subject.table, subject.record, group.attribute, group.column}));
    edit.setName(decision.cell.isEmpty() ? tr("Waive all %1").arg(summaryOf(group.problem))
                                         : tr("Waive the finding at %1").arg(decision.cell));
    CUPEL_TRY(putDecision(edit, decision));
    return {};
}

Status pickValue(Edit& edit, const Gold& gold, int64_t row, int column, int64_t member, const QString& reason)
{
    const Silver& silver = gold.silver();
    const CanonicalColumn& definition = *silver.columns[column];
    const std::vector<int64_t> contenders = gold.contendersOf(row, column);
    if (std::ranges::count(contenders, member) == 0 || contenders.size() < 2)
        return fail(tr("That value is not one of several that compete for %1.").arg(definition.name),
                    tr("Pick one of those in the table conflicts."));
    CUPEL_ASSIGN(const std::vector<HeldValue> values, holdValues(silver, contenders, column));
    Decision decision{.kind = DecisionKind::Pick, .columnId = definition.columnId, .reason = reason.trimmed()};
    for (const HeldValue& value : values)
        decision.rivals << value.identity(definition.type);
    decision.value = decision.rivals[std::ranges::find(contenders, member) - contenders.begin()];
    decision.rivals.removeDuplicates();
    const Spans::Place place = silver.records.find(member);
    CUPEL_TRY(anchor(decision, silver, {.table = place.part, .record = place.offset, .column = column}));
    if (const Decision* old = gold.pickOf(row, column))
        edit.remove<Decision>(old->id);
    edit.setName(tr("Pick %1 for %2").arg(inQuotes(decision.value), definition.name));
    CUPEL_TRY(putDecision(edit, decision));
    return {};
}

std::vector<const Decision*> staleDecisions(const Silver& silver)
{
    QSet<const Decision*> placed;
    for (const int table : silver.scope)
        for (const Anchored& one : silver.tables[table].overlay.anchored)
            placed << one.decision;
    std::vector<const Decision*> stale;
    for (const Decision& decision : silver.bronze->catalog->all<Decision>())
        if (decision.dataset == silver.dataset && !decision.cell.isEmpty() && !placed.contains(&decision))
            stale.push_back(&decision);
    return stale;
}

Status revokeDecision(Edit& edit, int64_t id)
{
    const Decision* decision = edit.catalog().find<Decision>(id);
    if (!decision)
        return fail(tr("There is no decision %1.").arg(id), tr("Take its id from the table decisions."));
    edit.setName(decision->cell.isEmpty() ? tr("Take back a waiver")
                                          : tr("Take back the %1 at %2").arg(labelOf(decision->kind), decision->cell));
    edit.remove<Decision>(id);
    return {};
}

} // namespace cupel
