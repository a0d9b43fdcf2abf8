#pragma once

#include "core/base/dictionary.h"
#include "core/base/pattern.h"
#include "core/base/shared.h"
#include "core/catalog/catalog.h"
#include "core/silver/values/values.h"

namespace cupel {

struct RuleKind;

/// The keys in the gold of other datasets, by dataset.
using Lookups = std::map<QString, Shared<Dictionary>>;

/// A rule that each value of a column is held to, ready for a scan.
struct ColumnRule {
    const RuleKind* kind = nullptr;
    Severity severity = Severity::Fatal;
    /// What a message says of the rule.
    QString detail;
    std::string bound;
    Pattern pattern;
    Shared<Dictionary> allowed;

    bool spansRows() const;
    bool operator==(const ColumnRule&) const = default;
};

/// What a rule is prepared from.
struct RuleSetting {
    const QString& argument;
    DataType type;
    const Catalog& catalog;
    const Lookups& lookups;
};

/// A value that a rule judges.
struct RuledValue : Value {
    DataType type = DataType::String;
    /// False in a long table's records of other results.
    bool hasCell = false;
};

/// A kind of rule. Each has one of these, listed in rule_kinds.cpp.
struct RuleKind {
    enum class Target : uint8_t {
        EachValue,
        /// The column's values in gold, none of which may be in two rows. No one file can settle that.
        AllValues,
        /// It only sets the severity of a finding about a table's columns, or about the key.
        Column,
        Key,
    };
    enum class Argument : uint8_t { None, Text, ReferenceTable, Dataset };

    const char* name;
    const char* label;
    Target target = Target::EachValue;
    Argument argument = Argument::None;
    /// Of its findings, if it is about values.
    Wording wording{};
    // Each of these may be null.
    /// Refuses an argument that cannot work for the column, and brings it to the spelling that silver compares.
    Status (*validate)(const Catalog& catalog, const CanonicalColumn& column, QString& argument) = nullptr;
    void (*prepare)(const RuleSetting& setting, ColumnRule& rule) = nullptr;
    bool (*isBrokenBy)(const ColumnRule& rule, const RuledValue& value) = nullptr;

    bool isAboutValues() const { return target == Target::EachValue || target == Target::AllValues; }
};

inline bool ColumnRule::spansRows() const
{
    return kind->target == RuleKind::Target::AllValues;
}

// Those that a column's own settings give, or that other code looks for.
extern const RuleKind requiredRule;
extern const RuleKind requiredColumnRule;
extern const RuleKind keyRule;
extern const RuleKind minRule;
extern const RuleKind maxRule;
extern const RuleKind acceptedValuesRule;
extern const RuleKind limitNeededRule;
extern const RuleKind knownRoleRule;

/// All of them. One with no label follows from a column's settings, and is not a steward's to choose.
std::span<const RuleKind* const> ruleKinds();
/// Null for a name that a damaged project gives.
const RuleKind* kindOf(const Rule& rule);
/// The table that the rule's argument names, if it is one of that sort; otherwise empty.
QString namedBy(const Rule& rule, RuleKind::Argument sort);
Problem problemOf(const RuleKind& kind);

} // namespace cupel
