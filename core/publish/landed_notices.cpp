#include "core/publish/landed_notices.h"

#include "core/view/board.h"

namespace cupel {

namespace {

QStringList uncheckedRules(const Silver& silver, const SilverTable& state)
{
    QStringList notices;
    const Catalog& catalog = *silver.bronze->catalog;
    for (const Rule& rule : catalog.all<Rule>()) {
        const int column = silver.columnIndex(rule.columnId);
        const RuleKind* kind = kindOf(rule);
        if (column < 0 || !kind)
            continue;
        const QString name = inQuotes(silver.columns[column]->name);
        if (kind->target == RuleKind::Target::AllValues && (state.columns[column] || state.flagged.any()))
            notices << tr("Not checked: the rule %1 of %2, between a landed file and any other.").arg(rule.kind, name);
        if (kind->argument == RuleKind::Argument::Dataset && state.columns[column])
            notices << tr("Not checked: the lookup of %1 in what the dataset %2 has been sent since it was published.")
                           .arg(name, inQuotes(rule.argument));
    }
    for (const auto& [column, formula] : silver.computed)
        if (state.fate == Fate::InGold && silver.mergesByKey() && formula.columns().size() > 1)
            notices << tr("Not computed: %1, in the rows that landed files give or change, if its inputs are in "
                          "different records.")
                           .arg(inQuotes(silver.columns[column]->name));
    for (const RowRule& rule : catalog.all<RowRule>())
        if (state.fate == Fate::InGold)
            notices << tr("Not checked: the rule across columns %1, in the rows that landed files give or change.")
                           .arg(inQuotes(rule.name));
    return notices;
}

} // namespace

QStringList noticesAbout(const Silver& silver, int table, const PublishedCatalog& published,
                         const QStringList& longIntegers)
{
    QStringList notices = uncheckedRules(silver, silver.tables[table]);
    for (const auto& [id, unit] : silver.firstUnits)
        if (!published.surroundings.firstUnits.contains(id))
            notices << tr("Not checked: whether all landed files give %1, which has no unit, in %2.")
                           .arg(inQuotes(silver.columns[silver.columnIndex(id)]->name), unit);
    for (const BoardEntry& entry : boardEntries(silver, {table}))
        if (entry.needsMapping())
            notices << tr("Not in gold: the attribute %1 of %2, which is not mapped.")
                           .arg(inQuotes(entry.ref.attribute), entry.ref.vendor);
    for (const QString& id : longIntegers)
        if (!published.longIntegers.contains(id))
            notices << tr("Not in typed gold: the values of %1 that are too long for 64 bits. Wide gold has them.")
                           .arg(inQuotes(silver.columns[silver.columnIndex(id)]->name));
    return notices;
}

} // namespace cupel
