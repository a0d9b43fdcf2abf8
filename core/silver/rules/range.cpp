#include "core/silver/rules/rule_kind.h"

namespace cupel {

// A limit breaks a range only if every value that it allows does.

namespace {

Status validateBound(const Catalog& /*catalog*/, const CanonicalColumn& column, QString& bound)
{
    if (!isOrdered(column.type))
        return fail(tr("A column of type %1 cannot have a min or a max.").arg(nameOf(column.type)),
                    tr("Change the type or the rule."));
    return typeBound(bound, column.type);
}

void prepareBound(const RuleSetting& setting, ColumnRule& rule)
{
    rule.detail = setting.argument;
    rule.bound = setting.argument.toStdString();
}

bool isBelowMin(const ColumnRule& rule, const RuledValue& value)
{
    return !value.text.empty() && !value.isAbove() &&
           compareValues(value.text, rule.bound, value.type) < (value.qualifier == "<" ? 1 : 0);
}

bool isAboveMax(const ColumnRule& rule, const RuledValue& value)
{
    return !value.text.empty() && !value.isBelow() &&
           compareValues(value.text, rule.bound, value.type) > (value.qualifier == ">" ? -1 : 0);
}

} // namespace

const RuleKind minRule{.name = "min",
                       .label = "min",
                       .argument = RuleKind::Argument::Text,
                       .wording = {Severity::Fatal, "min", "below_min", "below the min",
                                   "%1 is below %3, the min of %2.", "Check it with the vendor, or widen the range."},
                       .validate = validateBound,
                       .prepare = prepareBound,
                       .isBrokenBy = isBelowMin};

const RuleKind maxRule{.name = "max",
                       .label = "max",
                       .argument = RuleKind::Argument::Text,
                       .wording = {Severity::Fatal, "max", "above_max", "above the max",
                                   "%1 is above %3, the max of %2.", "Check it with the vendor, or widen the range."},
                       .validate = validateBound,
                       .prepare = prepareBound,
                       .isBrokenBy = isAboveMax};

} // namespace cupel
