#include "core/gold/lineage/value_steps.h"
#include "core/gold/results/result_reader.h"

namespace cupel {

Result<std::vector<LineageStep>> readingSteps(const Silver& silver, const Subject& subject)
{
    ColumnReader reader = silver.reader(subject.table, subject.column);
    Trail trail;
    reader.sourceOf(subject.attribute).read(subject.record, &trail);
    CUPEL_TRY(reader.status());
    std::vector<LineageStep> steps;
    if (const Decision* verdict = silver.tables[subject.table].overlay.verdictOn(subject.record, subject.attribute))
        steps.push_back({Layer::Silver, titleOf(*verdict), reasonOf(*verdict), Severity::Warning});
    for (auto step = trail.rbegin(); step != trail.rend(); ++step)
        steps.push_back({Layer::Silver, step->title, step->detail});
    return steps;
}

std::vector<LineageStep> correctionSteps(const Silver& silver, const Subject& subject)
{
    const SilverTable& state = silver.tables[subject.table];
    std::vector<int> attributes;
    if (subject.column >= 0 && state.columns[subject.column])
        for (const Source& source : state.columns[subject.column]->plan.sources)
            if (source.cell.attribute == subject.attribute)
                attributes = {source.unit.attribute,      source.flag.attribute, source.limit.attribute,
                              source.limitUnit.attribute, source.join.attribute, source.halfOfDay.attribute,
                              source.zone.attribute};
    attributes.push_back(subject.attribute);

    std::vector<LineageStep> steps;
    for (const int attribute : attributes) {
        const Decision* correction = state.overlay.correctionOf(subject.record, attribute);
        if (!correction)
            continue;
        const QString title = attribute == subject.attribute
                                  ? tr("Corrected to %1").arg(inQuotes(correction->value))
                                  : tr("%1 corrected to %2").arg(correction->attribute, inQuotes(correction->value));
        steps.push_back({Layer::Mapping, title, reasonOf(*correction)});
    }
    return steps;
}

LineageStep absenceStep(const Silver& silver, const Subject& subject, const std::vector<Finding>& findings)
{
    const Fate fate = silver.tables[subject.table].fateOf(subject.record);
    if (fate == Fate::QcSample)
        return {Layer::Gold, tr("Set apart for QC"), reasonLeftOut(silver, subject.table, subject.record)};
    if (fate != Fate::Quarantined) {
        const QString title = fate == Fate::Filtered  ? tr("Left out by a filter")
                              : fate == Fate::Deleted ? tr("Deleted")
                                                      : tr("Not in gold");
        return {Layer::Gold, title, reasonLeftOut(silver, subject.table, subject.record), Severity::Warning};
    }
    const CellMark cause = markOf(findings, [&](const Finding& finding) {
        return finding.severity == Severity::Fatal && finding.subject.attribute != subject.attribute;
    });
    return {Layer::Gold, tr("Not in gold"), (tr("The record is quarantined.") + ' ' + cause.message).trimmed(),
            Severity::Fatal};
}

QString describeRules(const Silver& silver, int column)
{
    const CanonicalColumn& definition = *silver.columns[column];
    QStringList parts{nameOf(definition.type)};
    if (!definition.min.isEmpty() && !definition.max.isEmpty())
        parts << tr("in range %1 to %2").arg(definition.min, definition.max);
    else if (!definition.min.isEmpty() || !definition.max.isEmpty())
        parts << (definition.min.isEmpty() ? tr("at most %1").arg(definition.max)
                                           : tr("at least %1").arg(definition.min));
    for (const Rule& rule : silver.bronze->catalog->all<Rule>())
        if (rule.columnId == definition.columnId && rule.dataset == definition.dataset)
            parts << (QString(rule.kind).replace('_', ' ') + ' ' + rule.argument).trimmed();
    return parts.join(", ");
}

QString titleOf(const Decision& verdict)
{
    return verdict.kind == DecisionKind::Rejection ? tr("Rejected") : tr("Qualified %1").arg(verdict.value);
}

Result<std::vector<LineageStep>> detailSteps(const Gold& gold, const Subject& subject)
{
    const Silver& silver = gold.silver();
    const LabResult result{-1, subject.column, silver.records.start(subject.table) + subject.record};
    ResultReader reader(gold);
    std::vector<LineageStep> steps;
    if (!isMeasurement(*silver.columns[subject.column]) || reader.attributeOf(result) != subject.attribute)
        return steps;
    for (const auto& [column, use] : reader.details()) {
        const DetailValue detail = reader.detail(result, column);
        if (!detail.value.view().isPresent())
            continue;
        const std::optional<CellPosition> cell =
            detail.attribute < 0 ? std::nullopt
                                 : silver.bronze->table(subject.table).cellOf(subject.record, detail.attribute);
        steps.push_back(
            {Layer::Silver, silver.columns[column]->name + ": " + toQString(detail.value.view().spelled()),
             cell ? tr("A detail of the result, from %1").arg(toQString(cellName(*cell)))
                  : tr("A detail of the result"),
             Severity::Valid,
             cell ? Subject{subject.table, subject.record, detail.attribute, column, -1, cell} : Subject()});
    }
    CUPEL_TRY(reader.status());
    return steps;
}

} // namespace cupel
