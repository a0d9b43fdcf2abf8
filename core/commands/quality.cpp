#include "core/commands/quality.h"

#include "core/base/decimal.h"
#include "core/catalog/command_log.h"
#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/gold/quality/objectives.h"

namespace cupel {
namespace {

Result<const CanonicalColumn*> measurementNamed(const Catalog& catalog, const QString& dataset, const QString& name)
{
    CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, dataset, name));
    if (!isMeasurement(*column))
        return fail(tr("%1 is not a measurement.").arg(inQuotes(column->name)),
                    tr("Give it the category measurement first."));
    return column;
}

Result<const CanonicalColumn*> detailNamed(const Catalog& catalog, const QString& dataset, const QString& name)
{
    CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, dataset, name));
    if (!isDetail(*column))
        return fail(tr("%1 is not a detail of results.").arg(inQuotes(column->name)),
                    tr("Give it the category %1 first.").arg(detailCategory));
    return column;
}

Status needNumbers(const CanonicalColumn& column)
{
    return isNumeric(column.type)
               ? Status()
               : fail(tr("%1 does not hold numbers.").arg(inQuotes(column.name)), tr("Make it numeric first."));
}

Status validateEnds(const Catalog& catalog, const Objective& objective)
{
    for (const QString& name : {objective.start, objective.end}) {
        if (name.isEmpty())
            continue;
        if (objective.check != QcCheck::HoldingTime)
            return fail(tr("Only a holding time has a start and an end."), tr("Leave them empty."));
        CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, objective.dataset, name));
        if (!hasDate(column->type))
            return fail(tr("A holding time runs between two dates, and %1 holds none.").arg(inQuotes(column->name)),
                        tr("Make it a date or a timestamp, or name another column."));
    }
    return {};
}

/// An empty end is open. Ranges that only touch do not overlap.
bool overlaps(const Objective& a, const Objective& b)
{
    const auto endsBefore = [](const Objective& one, const Objective& other) {
        return !one.to.isEmpty() && !other.from.isEmpty() &&
               compareDecimals(one.to.toStdString(), other.from.toStdString()) <= 0;
    };
    return !(a.from + a.to).isEmpty() && !(b.from + b.to).isEmpty() && !endsBefore(a, b) && !endsBefore(b, a);
}

Status judgeResults(Edit& edit, const Gold& gold, std::span<const LabResult> results, const Decision& verdict)
{
    const Silver& silver = gold.silver();
    std::vector<Decision> decisions;
    for (const LabResult& result : results) {
        const auto [table, record] = silver.records.find(result.member);
        CUPEL_ASSIGN(const int attribute,
                     gold.followsInputs(result.column) ? -1 : silver.attributeOf(table, record, result.column));
        if (attribute < 0 || !silver.bronze->table(table).cellOf(record, attribute))
            return fail(tr("That value of %1 is in no cell.").arg(inQuotes(silver.columns[result.column]->name)),
                        tr("Qualify or reject the results that it is made from."));
        Decision& decision = decisions.emplace_back(verdict);
        decision.columnId = silver.columns[result.column]->columnId;
        CUPEL_TRY(anchor(decision, silver, {table, record, attribute, result.column}));
        // A result may be in doubt for several reasons.
        const Decision* earlier = silver.tables[table].overlay.verdictOn(record, attribute);
        if (earlier && earlier->kind == verdict.kind && !earlier->value.contains(verdict.value) &&
            !verdict.reason.isEmpty()) {
            decision.value.prepend(earlier->value);
            decision.reason.prepend(earlier->reason + "; ");
        }
    }
    if (decisions.empty())
        return fail(tr("There is no such result."), tr("The table doubted lists those that a miss casts doubt on."));
    return putDecisions(edit, std::move(decisions));
}

} // namespace

Status validate(const Catalog& catalog, Objective& objective)
{
    CUPEL_ASSIGN(const QcTest test, QcTest::parse(objective.test, objective.check));
    if (!objective.columnId.isEmpty()) {
        CUPEL_ASSIGN(const CanonicalColumn* column, measurementNamed(catalog, objective.dataset, objective.columnId));
        CUPEL_TRY(objective.check == QcCheck::HoldingTime ? Status() : needNumbers(*column));
        CUPEL_TRY(conversionTo(*column, test.unit, catalog));
    }
    if (objective.frequency.endsWith('%'))
        objective.frequency.chop(1);
    for (QString* number : {&objective.from, &objective.to, &objective.frequency})
        CUPEL_TRY(typeBound(*number, DataType::Numeric));
    if (!objective.from.isEmpty() && !objective.to.isEmpty() &&
        compareDecimals(objective.from.toStdString(), objective.to.toStdString()) >= 0)
        return fail(tr("No value is from %1 up to %2.").arg(objective.from, objective.to), tr("Swap the two."));
    return validateEnds(catalog, objective);
}

Status validateObjectives(const Catalog& catalog)
{
    std::map<std::tuple<QString, QString, QcCheck>, std::vector<const Objective*>> seen;
    for (const Objective& objective : catalog.all<Objective>()) {
        std::vector<const Objective*>& others = seen[{objective.dataset, objective.columnId, objective.check}];
        for (const Objective* other : others)
            if (overlaps(*other, objective))
                return fail(tr("The objectives %1 and %2 for a %3 are both for some of the same values.")
                                .arg(inQuotes(other->test), inQuotes(objective.test), labelOf(objective.check)),
                            tr("Let one range end where the other starts."));
        others.push_back(&objective);
    }
    return {};
}

Status validate(const Catalog& catalog, Standard& standard)
{
    if (standard.name.isEmpty() || (standard.min + standard.max).isEmpty())
        return fail(tr("A standard needs a name, and a min or a max."), tr("Give them."));
    CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, standard.dataset, standard.columnId));
    CUPEL_TRY(needNumbers(*column));
    if (!isInWideGold(*column))
        return fail(tr("%1 is not in gold.").arg(inQuotes(column->name)), tr("Name a measurement."));
    CUPEL_TRY(conversionTo(*column, standard.unit, catalog));
    static const QRegularExpression number(R"(^[-+]?[\d.,' ]+(?:[eE][-+]?\d+)?$)");
    static const QRegularExpression range(R"(^[\d.,]+ ?[-–] ?[\d.,]+$)");
    static const QRegularExpression wholeDivision(R"((?:^|[(+-])\s*\d+\s*/\s*\d+(?![\d.]))");
    for (QString* text : {&standard.min, &standard.max, &standard.appliesWhen}) {
        if (text != &standard.appliesWhen && text->contains(number))
            CUPEL_TRY(typeBound(*text, DataType::Numeric));
        else if (text->contains(range))
            return fail(tr("%1 is a range.").arg(inQuotes(*text)), tr("Give its ends as the min and the max."));
        else if (text->contains(wholeDivision))
            return fail(tr("%1 divides whole numbers, which drops the fraction.").arg(inQuotes(*text)),
                        tr("Write 1.0/2 for 1/2."));
        else if (!text->isEmpty())
            CUPEL_TRY(parseFormula(*text, catalog.columnsOf(standard.dataset), standard.name));
    }
    const std::string min = standard.min.toStdString();
    const std::string max = standard.max.toStdString();
    if (isPlainDecimal(min) && isPlainDecimal(max) && compareDecimals(min, max) > 0)
        return fail(tr("The min %1 is above the max %2.").arg(standard.min, standard.max), tr("Swap the two."));
    return {};
}

Status validate(const Catalog& catalog, const DetailUsage& usage)
{
    CUPEL_ASSIGN(const CanonicalColumn* column, detailNamed(catalog, usage.dataset, usage.columnId));
    if (!fitsType(usage.use, column->type))
        return fail(tr("%1 is of the type %2, so it cannot hold a %3.")
                        .arg(inQuotes(column->name), nameOf(column->type), labelOf(usage.use)),
                    tr("Change its type first."));
    return {};
}

Status validate(const Catalog& catalog, ResultDetail& detail)
{
    CUPEL_TRY(measurementNamed(catalog, detail.dataset, detail.columnId));
    CUPEL_ASSIGN(const CanonicalColumn* column, detailNamed(catalog, detail.dataset, detail.detailId));
    CUPEL_ASSIGN(detail.value, typedValue(detail.value, column->type));
    if ((detail.attribute + detail.value).isEmpty())
        return fail(tr("Nothing says what the detail is."), tr("Name its attribute, or give a value."));
    const auto feedsIt = [&](const Mapping& mapping) {
        return mapping.dataset == detail.dataset && mapping.columnId == detail.detailId &&
               foldName(mapping.attribute) == foldName(detail.attribute);
    };
    if (!detail.attribute.isEmpty() && std::ranges::none_of(catalog.all<Mapping>(), feedsIt))
        return fail(tr("%1 is not mapped to %2.").arg(inQuotes(detail.attribute), inQuotes(column->name)),
                    tr("Map it first."));
    return {};
}

Result<LabResult> resultAt(const Gold& gold, const Subject& cell, int column)
{
    const Silver& silver = gold.silver();
    std::vector<int> columns;
    for (const Mapping* mapping : silver.tables[cell.table].mappings[cell.attribute])
        if (const int own = silver.columnIndex(mapping->columnId);
            own >= 0 && isMeasurement(*silver.columns[own]) && (column < 0 || column == own))
            columns.push_back(own);
    if (columns.size() != 1)
        return fail(tr("That cell does not hold the result of one measurement."),
                    tr("Take it from the table results, and name the column if it feeds several."));
    return LabResult{gold.rowOf(cell.table, cell.record).value_or(-1), columns.front(),
                     silver.records.start(cell.table) + cell.record};
}

std::vector<LabResult> doubtedBy(const Quality& quality, const std::vector<const CheckedResult*>& misses)
{
    std::vector<LabResult> results;
    std::set<std::pair<int64_t, int>> seen;
    for (const CheckedResult* miss : misses)
        for (const LabResult& result : quality.checks.doubted[miss->doubt].results)
            if (!quality.results->gold().followsInputs(result.column) &&
                seen.emplace(result.member, result.column).second)
                results.push_back(result);
    return results;
}

Status qualifyResults(Edit& edit, const Gold& gold, std::span<const LabResult> results, const QString& flag,
                      const QString& reason)
{
    if (const std::optional<FlagEffect> meaning =
            Flags(edit.catalog().all<FlagMeaning>(), {}).meaningOf(flag.trimmed().toStdString());
        meaning > FlagEffect::Qualified)
        return fail(tr("%1 cannot be the flag of a value that stays: it means %2.")
                        .arg(inQuotes(flag), inQuotes(labelOf(*meaning))),
                    tr("Correct the value to a limit such as <5, or reject it."));
    edit.setName(counted(std::ssize(results), tr("Qualify %1 result"), tr("Qualify %1 results")));
    return judgeResults(
        edit, gold, results,
        {.kind = DecisionKind::Qualification, .value = flag.trimmed().toUpper(), .reason = reason.trimmed()});
}

Status rejectResults(Edit& edit, const Gold& gold, std::span<const LabResult> results, const QString& reason)
{
    edit.setName(counted(std::ssize(results), tr("Reject %1 result"), tr("Reject %1 results")));
    return judgeResults(edit, gold, results, {.kind = DecisionKind::Rejection, .reason = reason.trimmed()});
}

} // namespace cupel
