#include "core/publish/publish.h"

#include <QRegularExpression>

namespace cupel {
namespace {

QStringList transformsOf(const Mapping& mapping)
{
    QStringList names;
    for (const auto& [name, isSet] : {std::pair("join_attribute", !mapping.joinAttribute.isEmpty()),
                                      {"split_on", mapping.splitPart > 0},
                                      {"extract", !mapping.extract.isEmpty()},
                                      {"find", !mapping.find.isEmpty()},
                                      {"letter_case", mapping.letterCase != LetterCase::AsWritten},
                                      {"reference", !mapping.reference.isEmpty()}})
        if (isSet)
            names << name;
    return names;
}

/// Spark's patterns are Java's. These are the parts of RE2's syntax that mean something else there, or nothing.
bool differsInJava(const QString& pattern)
{
    static const QRegularExpression parts(
        R"(\\[pPCvbB0-9]|\(\?[a-z]*[PU]|&&|\[[^\]]*\[|\[\^?\]|(?<!\\)\{(?!\d+(,\d*)?\}))");
    return pattern.contains(parts) || (pattern.contains("(?") && !isAscii(pattern.toStdString()));
}

} // namespace

QStringList unpublishableRules(const Silver& silver, Engine engine)
{
    const Catalog& catalog = *silver.bronze->catalog;
    const auto columnName = [&](const QString& id) {
        const int column = silver.columnIndex(id);
        return inQuotes(column < 0 ? id : silver.columns[column]->name);
    };
    QStringList found;
    for (const CanonicalColumn* column : silver.columns)
        if (!column->formula.isEmpty())
            found << tr("the formula of %1").arg(inQuotes(column->name));
    for (const RowRule& rule : catalog.all<RowRule>())
        if (rule.dataset == silver.dataset)
            found << tr("the rule across columns %1").arg(inQuotes(rule.name));
    const QStringList covered{"required", "required_column", "key", "min", "max", "accepted_values"};
    for (const Rule& rule : catalog.all<Rule>())
        if (rule.dataset == silver.dataset && !covered.contains(rule.kind))
            found << tr("the rule %1 of %2").arg(rule.kind, columnName(rule.columnId));
    for (const ColumnDefault& fallback : catalog.all<ColumnDefault>())
        if (fallback.dataset == silver.dataset)
            found << tr("the default of %1 for %2").arg(fallback.vendor, columnName(fallback.columnId));
    for (const Mapping& mapping : catalog.all<Mapping>())
        for (const QString& name : mapping.dataset == silver.dataset ? transformsOf(mapping) : QStringList())
            found << tr("%1 in the mapping of %2 from %3").arg(name, inQuotes(mapping.attribute), mapping.vendor);
    for (const RowFilter& filter : catalog.all<RowFilter>())
        if (filter.dataset == silver.dataset && engine == Engine::Spark && takesPattern(filter.test) &&
            differsInJava(filter.argument))
            found << tr("the filter's pattern %1, which Spark would read differently").arg(inQuotes(filter.argument));
    found.removeDuplicates();
    return found;
}

} // namespace cupel
