#include "core/commands/validation.h"

#include "core/base/decimal.h"
#include "core/base/pattern.h"
#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/commands/analysis.h"
#include "core/silver/rules/rule_kind.h"
#include "core/silver/values/udunits.h"
#include "core/silver/values/values.h"

#include "core/catalog/references.h"
#include "core/commands/quality.h"
#include "core/listing/display_format.h"
#include <set>

namespace cupel {
namespace {

Status need(const QString& text, const QString& what)
{
    return text.isEmpty() ? fail(tr("The %1 is empty.").arg(what), tr("Fill it in.")) : Status();
}

Result<const CanonicalColumn*> columnOf(const Catalog& catalog, const auto& row)
{
    CUPEL_TRY(need(row.columnId, tr("column")));
    return existingColumn(catalog, row.dataset, row.columnId);
}

Status typeFactor(QString& factor)
{
    CUPEL_TRY(typeBound(factor, DataType::Numeric));
    if (!factor.isEmpty() && compareDecimals(factor.toStdString(), "0") == 0)
        return fail(tr("A factor of zero would make every value zero."), tr("Give another, or leave it empty."));
    return {};
}

Status typeTolerance(CanonicalColumn& column)
{
    const bool isShare = column.tolerance.trimmed().endsWith('%');
    QString amount = column.tolerance.trimmed().chopped(isShare ? 1 : 0);
    CUPEL_TRY(typeBound(amount, DataType::Numeric));
    if (amount.startsWith('-') || (isShare && amount.isEmpty()))
        return fail(tr("%1 is not a tolerance.").arg(inQuotes(column.tolerance)), tr("Write one such as 0.1 or 5%."));
    column.tolerance = isShare ? amount + '%' : amount;
    return {};
}

Status validateReach(const Catalog& catalog, const Mapping& mapping)
{
    if (const Feed* feed = catalog.find<Feed>(mapping.feedId);
        mapping.feedId != 0 && (!feed || feed->vendor != mapping.vendor))
        return fail(tr("%1 has no feed %2.").arg(mapping.vendor, QString::number(mapping.feedId)),
                    tr("Leave it empty for all the vendor's files."));
    const DeliveryTable* table = catalog.find<DeliveryTable>(mapping.tableId);
    if (mapping.tableId != 0 && (!table || catalog.find<Delivery>(table->deliveryId)->vendor != mapping.vendor))
        return fail(tr("%1 has no table %2.").arg(mapping.vendor, QString::number(mapping.tableId)),
                    tr("Leave it empty for all the vendor's files."));
    if (mapping.feedId != 0 && mapping.tableId != 0)
        return fail(tr("The mapping names both a feed and a table."), tr("Keep one of the two."));
    return {};
}

Status validateReference(const Catalog& catalog, const QString& reference, const std::optional<QString>& field)
{
    const QStringList fields = fieldsOfReference(catalog, reference);
    if (field ? fields.contains(*field) : !fields.isEmpty())
        return {};
    if (fields.isEmpty())
        return fail(
            tr("A mapping or a rule needs the reference table %1, which is not there.").arg(inQuotes(reference)),
            tr("Load it, or change what names it."));
    return fail(tr("A mapping needs the field %1, which the reference table %2 lacks.")
                    .arg(inQuotes(field.value_or(QString())), inQuotes(reference)),
                tr("Its fields are: %1.").arg(fields.join(", ")));
}

template <class T>
Status recheck(Edit& edit, const CanonicalColumn& column)
{
    for (T row : std::vector(edit.catalog().all<T>())) {
        if (row.dataset != column.dataset || row.columnId != column.columnId)
            continue;
        if (Status fits = validate(edit.catalog(), row); !fits)
            return fail(
                tr("One of the %1 of %2 does not fit that type. %3").arg(T::table, column.name, fits.error().cause),
                tr("Change or remove it first."));
        edit.put(row);
    }
    return {};
}

} // namespace

Result<QString> saveColumn(Edit& edit, CanonicalColumn column)
{
    CUPEL_TRY(typeBound(column.min, column.type));
    CUPEL_TRY(typeBound(column.max, column.type));
    CUPEL_TRY(typeTolerance(column));
    CUPEL_TRY(DisplayFormat::validate(column.format));
    if (!isNumeric(column.type) && (!column.tolerance.isEmpty() || column.nonDetects != ShownNonDetects::AsReported))
        return fail(tr("%1 is not a number, so it has no tolerance and no non-detects.").arg(inQuotes(column.name)),
                    tr("Make it numeric, or reset those two."));
    if (column.type == DataType::Duration && !column.unit.isEmpty() && column.unit != "s")
        return fail(
            tr("A duration is always in seconds."),
            tr("Leave the unit empty, or make the column numeric with the unit %1.").arg(inQuotes(column.unit)));
    const CanonicalColumn* old = edit.catalog().find<CanonicalColumn>(column.id);
    const bool changesType = old && old->type != column.type;
    const auto feedsIt = [&](const auto& row) {
        return row.dataset == column.dataset && row.columnId == column.columnId;
    };
    if (old && (std::ranges::any_of(edit.catalog().all<Mapping>(), feedsIt) ||
                std::ranges::any_of(edit.catalog().all<ColumnDefault>(), feedsIt)))
        CUPEL_TRY(refuseComputed(&column));
    column.name = column.name.trimmed();
    if (old && old->name != column.name && !column.name.isEmpty())
        renameInFormulas(edit, column);
    CUPEL_ASSIGN(column.columnId, putColumn(edit, column));
    if (changesType) {
        const QString name = edit.name();
        CUPEL_TRY(recheck<Rule>(edit, column));
        CUPEL_TRY(recheck<ColumnDefault>(edit, column));
        CUPEL_TRY(saveDataset(edit, Dataset(*edit.catalog().datasetNamed(column.dataset))));
        edit.setName(name);
    }
    return column.columnId;
}

Status saveDataset(Edit& edit, const Dataset& dataset)
{
    if (dataset.retentionDays < 0)
        return fail(tr("The retention period is below zero."), tr("Give a number of days, or leave it empty."));
    if (!dataset.reportDateColumn.isEmpty()) {
        CUPEL_ASSIGN(const CanonicalColumn* column,
                     existingColumn(edit.catalog(), dataset.name, dataset.reportDateColumn));
        if (!hasDate(column->type))
            return fail(tr("%1 is the report date, so it must be a date or a timestamp.").arg(inQuotes(column->name)),
                        tr("Change its type, or name another column."));
    }
    edit.setName(tr("Edit dataset %1").arg(dataset.name));
    edit.put(dataset);
    return {};
}

Status validateRecipe(const Catalog& catalog, Mapping& mapping)
{
    CUPEL_TRY(validateReach(catalog, mapping));
    CUPEL_TRY(typeFactor(mapping.factor));
    CUPEL_TRY(typeBound(mapping.offset, DataType::Numeric));
    const CanonicalColumn* column =
        mapping.columnId.isEmpty() ? nullptr : catalog.columnCalled(mapping.dataset, mapping.columnId);
    if (column && !isNumeric(column->type) && !(mapping.factor + mapping.offset).isEmpty())
        return fail(tr("%1 is not a number, so a factor or an offset would do nothing.").arg(inQuotes(column->name)),
                    tr("Make the column numeric first."));
    if (mapping.ignoresStatedUnit && mapping.unit.isEmpty())
        return fail(tr("The mapping overrules the file's unit, but has none."),
                    tr("Give it the unit that the values are really in."));
    if (mapping.splitPart < 0 || mapping.splitOn.isEmpty() != (mapping.splitPart == 0))
        return fail(tr("A split needs both a separator and the number of a part, from 1."),
                    tr("Give both or neither."));
    if (mapping.find.isEmpty() && !mapping.replacement.isEmpty())
        return fail(tr("There is a replacement, but no pattern to find."), tr("Give one."));
    CUPEL_TRY(DateFormat(mapping.dateFormat).validate());
    CUPEL_TRY(mapping.extract.isEmpty() ? Status() : Pattern(mapping.extract).validate());
    CUPEL_TRY(mapping.find.isEmpty() ? Status() : Pattern(mapping.find).validate(mapping.replacement));
    return (mapping.reference + mapping.referenceField).isEmpty()
               ? Status()
               : validateReference(catalog, mapping.reference, mapping.referenceField);
}

Status validate(const Catalog& catalog, Rule& rule)
{
    const RuleKind* kind = kindOf(rule);
    if (!kind)
        return fail(tr("%1 is not a kind of rule.").arg(inQuotes(rule.kind)), tr("Choose another."));
    const bool hasArgument = kind->argument != RuleKind::Argument::None;
    if (!hasArgument && !rule.argument.isEmpty())
        return fail(tr("The rule %1 takes no argument.").arg(rule.kind), tr("Leave it empty."));
    if (kind->target == RuleKind::Target::Key)
        return rule.columnId.isEmpty()
                   ? Status()
                   : fail(tr("The rule %1 is about the whole key.").arg(rule.kind), tr("Leave its column empty."));
    CUPEL_ASSIGN(const CanonicalColumn* column, columnOf(catalog, rule));
    CUPEL_TRY(hasArgument ? need(rule.argument, tr("rule's argument")) : Status());
    return kind->validate ? kind->validate(catalog, *column, rule.argument) : Status();
}

Status validate(const Catalog& /*catalog*/, const RowFilter& filter)
{
    if (filter.attribute.isEmpty() == filter.columnId.isEmpty())
        return fail(tr("A filter looks at either an attribute or a canonical column."), tr("Name one of the two."));
    if (!takesArgument(filter.test))
        return filter.argument.isEmpty()
                   ? Status()
                   : fail(tr("The test %1 takes no argument.").arg(nameOf(filter.test)), tr("Leave it empty."));
    CUPEL_TRY(need(filter.argument, tr("filter's argument")));
    return takesPattern(filter.test) ? Pattern(filter.argument).validate() : Status();
}

Status validate(const Catalog& catalog, const ValueMapEntry& entry)
{
    CUPEL_TRY(columnOf(catalog, entry));
    if (entry.from.isEmpty())
        return fail(tr("The value to map from is empty."), tr("To fill empty cells, give the vendor a default."));
    return {};
}

Status validate(const Catalog& catalog, ColumnDefault& fallback)
{
    CUPEL_TRY(need(fallback.vendor, tr("vendor")));
    CUPEL_ASSIGN(const CanonicalColumn* column, columnOf(catalog, fallback));
    CUPEL_TRY(refuseComputed(column));
    CUPEL_ASSIGN(fallback.value, typedValue(fallback.value, column->type));
    return need(fallback.value, tr("value"));
}

Status validate(const Catalog& /*catalog*/, const FlagMeaning& flag)
{
    return need(flag.flag, tr("flag"));
}

Status validate(const Catalog& /*catalog*/, const UnitSpelling& spelling)
{
    if (!spelling.meaning.isEmpty() && !isUdunit(spelling.meaning))
        return fail(tr("UDUNITS does not know the unit %1.").arg(inQuotes(spelling.meaning)),
                    tr("Write it as mg/kg, ug/L, mS/cm or degC."));
    return need(spelling.spelling, tr("spelling"));
}

Status validate(const Catalog& catalog, UnitFactor& factor)
{
    CUPEL_ASSIGN(const CanonicalColumn* column, columnOf(catalog, factor));
    if (factor.toUnit.isEmpty())
        factor.toUnit = column->unit;
    if (factor.toUnit.isEmpty())
        return fail(tr("%1 has no unit to convert to.").arg(inQuotes(column->name)), tr("Give it one first."));
    CUPEL_TRY(need(factor.unit, tr("unit")));
    CUPEL_TRY(typeFactor(factor.factor));
    if (factor.factor.startsWith('-'))
        return fail(tr("A factor between units is above zero."), tr("To change a sign, give the mapping a factor."));
    return need(factor.factor, tr("factor"));
}

Status validate(const Catalog& /*catalog*/, const ReferenceValue& value)
{
    CUPEL_TRY(need(value.reference, tr("reference table's name")));
    return need(value.key, tr("key"));
}

Status validate(const Catalog& /*catalog*/, const VocabularyEntry& entry)
{
    return need(entry.term, tr("word"));
}

Status validate(const Catalog& catalog, const Dismissal& dismissal)
{
    CUPEL_TRY(need(dismissal.vendor, tr("vendor")));
    CUPEL_TRY(columnOf(catalog, dismissal));
    return need(dismissal.attribute, tr("attribute"));
}

Status validateReferences(const Catalog& catalog)
{
    for (const Mapping& mapping : catalog.all<Mapping>())
        CUPEL_TRY(mapping.reference.isEmpty() ? Status()
                                              : validateReference(catalog, mapping.reference, mapping.referenceField));
    for (const Rule& rule : catalog.all<Rule>())
        if (const QString reference = namedBy(rule, RuleKind::Argument::ReferenceTable); !reference.isEmpty())
            CUPEL_TRY(validateReference(catalog, reference, std::nullopt));
    return validateObjectives(catalog);
}

} // namespace cupel
