#include "core/catalog/categories.h"
#include "core/catalog/commands.h"
#include "core/catalog/references.h"
#include "core/silver/rules/rule_kind.h"

namespace cupel {

// Rules that allow only the values of a list.

namespace {

Shared<Dictionary> setOf(const QStringList& values, DataType type)
{
    Dictionary set;
    for (const QString& value : values)
        set.add(comparableItem(value, type));
    return Shared(std::move(set));
}

/// Whether checking `from` needs the gold of `wanted`.
bool looksUp(const Catalog& catalog, const QString& from, const QString& wanted)
{
    return from == wanted || std::ranges::any_of(catalog.all<Rule>(), [&](const Rule& rule) {
               return rule.dataset == from && !namedBy(rule, RuleKind::Argument::Dataset).isEmpty() &&
                      looksUp(catalog, rule.argument, wanted);
           });
}

Status validateLookupDataset(const Catalog& catalog, const CanonicalColumn& column, QString& dataset)
{
    CUPEL_ASSIGN(dataset, existingDataset(catalog, dataset));
    if (looksUp(catalog, dataset, column.dataset))
        return fail(tr("%1 and %2 would each wait for the other.").arg(inQuotes(column.dataset), inQuotes(dataset)),
                    tr("Look up in one direction only."));
    if (std::ranges::count_if(catalog.columnsOf(dataset), &CanonicalColumn::isKey) != 1)
        return fail(tr("The key of %1 is not one column.").arg(inQuotes(dataset)),
                    tr("Give it a key of one column, or use a reference table."));
    return {};
}

Status validateItems(const Catalog& /*catalog*/, const CanonicalColumn& column, QString& list)
{
    for (const QString& value : itemsOf(list))
        CUPEL_TRY(typedValue(value, column.type));
    return {};
}

void prepareItems(const RuleSetting& setting, ColumnRule& rule)
{
    rule.detail = inQuotes(itemsOf(setting.argument).join(", "));
    rule.allowed = setOf(itemsOf(setting.argument), setting.type);
}

void prepareReference(const RuleSetting& setting, ColumnRule& rule)
{
    rule.detail = tr("the reference table %1").arg(inQuotes(setting.argument));
    rule.allowed = setOf(keysOfReference(setting.catalog, setting.argument), setting.type);
}

void prepareDataset(const RuleSetting& setting, ColumnRule& rule)
{
    const auto keys = setting.lookups.find(setting.argument);
    rule.detail = tr("the dataset %1").arg(inQuotes(setting.argument));
    rule.allowed = keys == setting.lookups.end() ? Shared(Dictionary()) : keys->second;
}

bool isNotListed(const ColumnRule& rule, const RuledValue& value)
{
    return !value.text.empty() && !rule.allowed->find(comparable(value.text, value.type));
}

constexpr Wording notInLookup{Severity::Fatal,          "lookup",
                              "not_in_lookup",          "not found by the lookup",
                              "%1 is not a key of %3.", "Correct it, or add it there."};

} // namespace

const RuleKind acceptedValuesRule{.name = "accepted_values",
                                  .label = "accepted values",
                                  .argument = RuleKind::Argument::Text,
                                  .wording = {Severity::Fatal, "accepted_values", "not_accepted",
                                              "not an accepted value", "%1 is not among the accepted values of %2: %3.",
                                              "Correct it, or map it to one of them."},
                                  .validate = validateItems,
                                  .prepare = prepareItems,
                                  .isBrokenBy = isNotListed};

const RuleKind knownRoleRule{
    .name = "role",
    .label = nullptr,
    .wording = {Severity::Fatal, "role", "unknown_role", "with an unknown role",
                "%1 is not a role, so nothing says whether this is an ordinary sample.",
                "Set it under Data › Sample roles, or map it to one of: %3."},
    .isBrokenBy = [](const ColumnRule&, const RuledValue& value) { return !roleNamed(value.text); }};

extern const RuleKind lookupRule{.name = "lookup",
                                 .label = "in reference table",
                                 .argument = RuleKind::Argument::ReferenceTable,
                                 .wording = notInLookup,
                                 .prepare = prepareReference,
                                 .isBrokenBy = isNotListed};

extern const RuleKind datasetLookupRule{.name = "lookup_dataset",
                                        .label = "in dataset's key",
                                        .argument = RuleKind::Argument::Dataset,
                                        .wording = notInLookup,
                                        .validate = validateLookupDataset,
                                        .prepare = prepareDataset,
                                        .isBrokenBy = isNotListed};

} // namespace cupel
