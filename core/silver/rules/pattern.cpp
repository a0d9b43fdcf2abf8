#include "core/silver/rules/rule_kind.h"

namespace cupel {

extern const RuleKind patternRule{
    .name = "pattern",
    .label = "pattern",
    .argument = RuleKind::Argument::Text,
    .wording = {Severity::Fatal, "pattern", "pattern", "not matching the pattern",
                "%1 does not match %3, the pattern of %2.", "Correct it, or change the rule."},
    .validate = [](const Catalog&, const CanonicalColumn&, QString& pattern) { return Pattern(pattern).validate(); },
    .prepare =
        [](const RuleSetting& setting, ColumnRule& rule) {
            rule.detail = inQuotes(setting.argument);
            rule.pattern = Pattern(setting.argument);
        },
    .isBrokenBy =
        [](const ColumnRule& rule, const RuledValue& value) {
            return !value.text.empty() && !rule.pattern.matchesWhole(value.text);
        }};

} // namespace cupel
