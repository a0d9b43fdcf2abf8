#include "core/silver/rules/rule_kind.h"

namespace cupel {

// Rules about values that must be there, or be there only once.

const RuleKind requiredRule{
    .name = "required",
    .label = "required",
    .wording = {Severity::Fatal, "required", "required", "empty but required",
                "%2 is required, and this record has no value for it.", "Ask the vendor for one."},
    // A value that cannot be read has its own finding.
    .isBrokenBy = [](const ColumnRule&, const RuledValue& value) {
        return !value.isPresent() && value.hasCell && severityOf(value.problem) != Severity::Fatal;
    }};

const RuleKind requiredColumnRule{
    .name = "required_column", .label = "required column", .target = RuleKind::Target::Column};

const RuleKind keyRule{.name = "key", .label = "key present", .target = RuleKind::Target::Key};

const RuleKind limitNeededRule{
    .name = "limit",
    .label = nullptr,
    .wording = {Severity::Warning, "limit", "no_limit", "not detected, with no limit",
                "%1 is not detected and has no limit, so %2 is empty in gold.", "Correct it to a limit such as <0.5."},
    .isBrokenBy = [](const ColumnRule&, const RuledValue& value) { return value.text.empty() && value.isPresent(); }};

extern const RuleKind uniqueRule{.name = "unique",
                                 .label = "unique",
                                 .target = RuleKind::Target::AllValues,
                                 .wording = {Severity::Fatal, "unique", "not_unique", "not unique",
                                             "%1 is in more than one row, and %2 must be unique.",
                                             "Correct or delete all but one."}};

} // namespace cupel
