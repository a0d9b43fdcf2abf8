#include "core/silver/rules/rule_kind.h"

namespace cupel {

extern const RuleKind patternRule;
extern const RuleKind uniqueRule;
extern const RuleKind lookupRule;
extern const RuleKind datasetLookupRule;

std::span<const RuleKind* const> ruleKinds()
{
    static constexpr std::array kinds{
        &requiredRule, &requiredColumnRule, &minRule,           &maxRule, &patternRule,     &acceptedValuesRule,
        &uniqueRule,   &lookupRule,         &datasetLookupRule, &keyRule, &limitNeededRule, &knownRoleRule,
    };
    return kinds;
}

const RuleKind* kindOf(const Rule& rule)
{
    for (const RuleKind* kind : ruleKinds())
        if (kind->label && rule.kind == QLatin1StringView(kind->name))
            return kind;
    return nullptr;
}

QString namedBy(const Rule& rule, RuleKind::Argument sort)
{
    const RuleKind* kind = kindOf(rule);
    return kind && kind->argument == sort ? rule.argument : QString();
}

Problem problemOf(const RuleKind& kind)
{
    const auto place = std::ranges::find(ruleKinds(), &kind) - ruleKinds().begin();
    return static_cast<Problem>(static_cast<int>(Problem::FirstOfRules) + place);
}

} // namespace cupel
