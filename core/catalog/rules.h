#pragma once

#include "core/base/severity.h"

#include <QStringList>

// The rows of the catalog that say how values are read, changed and checked. See catalog.h.
namespace cupel {

/// A check beyond a canonical column's own `required`, `min` and `max`, which are always fatal.
struct Rule {
    static constexpr const char* table = "rules";

    int64_t id = 0;
    QString dataset;
    /// Empty for the rule `key`.
    QString columnId;
    /// The name of a RuleKind.
    QString kind;
    QString argument;
    Severity severity = Severity::Fatal;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("canonical_column_id", self.columnId);
        column("rule", self.kind);
        column("argument", self.argument);
        column("severity", self.severity);
    }
};

enum class FilterTest : uint8_t { Is, IsNot, Matches, DoesNotMatch, IsEmpty, IsNotEmpty };

constexpr auto enumNames(FilterTest)
{
    return std::to_array<EnumName>({{"is", "is"},
                                    {"is_not", "is not"},
                                    {"matches", "matches"},
                                    {"does_not_match", "does not match"},
                                    {"is_empty", "is empty"},
                                    {"is_not_empty", "is not empty"}});
}

constexpr bool isNegated(FilterTest test)
{
    return test == FilterTest::IsNot || test == FilterTest::DoesNotMatch || test == FilterTest::IsNotEmpty;
}

constexpr bool takesPattern(FilterTest test)
{
    return test == FilterTest::Matches || test == FilterTest::DoesNotMatch;
}

constexpr bool takesArgument(FilterTest test)
{
    return test != FilterTest::IsEmpty && test != FilterTest::IsNotEmpty;
}

/// Delete is for a vendor's deletion flag, which takes the earlier versions of its record too.
enum class FilterAction : uint8_t { LeaveOut, Delete };

constexpr auto enumNames(FilterAction)
{
    return std::to_array<EnumName>({{"leave_out", "leave out"}, {"delete", "delete"}});
}

/// Keeps records out of gold by what an attribute, or a canonical column, holds.
struct RowFilter {
    static constexpr const char* table = "filters";

    int64_t id = 0;
    QString dataset;
    /// Empty for every vendor.
    QString vendor;
    QString attribute;
    QString columnId;
    FilterTest test = FilterTest::Is;
    /// A pattern, or values split by `|`.
    QString argument;
    FilterAction action = FilterAction::LeaveOut;
    QString reason;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("vendor_id", self.vendor);
        column("vendor_column_name", self.attribute);
        column("canonical_column_id", self.columnId);
        column("test", self.test);
        column("argument", self.argument);
        column("action", self.action);
        column("reason", self.reason);
    }
};

struct ValueMapEntry {
    static constexpr const char* table = "value_maps";

    int64_t id = 0;
    QString dataset;
    QString columnId;
    /// Empty for every vendor.
    QString vendor;
    QString from;
    QString to;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("canonical_column_id", self.columnId);
        column("vendor_id", self.vendor);
        column("from_value", self.from);
        column("to_value", self.to);
    }
};

/// What a vendor's records have for a column where they give nothing or, as a constant, whatever they give.
struct ColumnDefault {
    static constexpr const char* table = "defaults";

    int64_t id = 0;
    QString dataset;
    QString vendor;
    QString columnId;
    QString value;
    bool isConstant = false;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("vendor_id", self.vendor);
        column("canonical_column_id", self.columnId);
        column("value", self.value);
        column("is_constant", self.isConstant);
    }
};

/// One cell of a reference table.
struct ReferenceValue {
    static constexpr const char* table = "reference_values";

    int64_t id = 0;
    QString reference;
    QString key;
    QString field;
    QString value;

    static void describe(auto& self, auto&& column)
    {
        column("reference", self.reference);
        column("key", self.key);
        column("field", self.field);
        column("value", self.value);
    }
};

/// All the ReferenceValues of a large table in one row, which costs nothing until it is used. See references.h.
struct PackedReference {
    static constexpr const char* table = "packed_references";

    int64_t id = 0;
    QString reference;
    QStringList fields;
    int64_t cellCount = 0;
    /// Chunks in Base64, split by spaces: in turn those of the keys, the fields and the values.
    QString cells;

    static void describe(auto& self, auto&& column)
    {
        column("reference", self.reference);
        column("fields", self.fields);
        column("cell_count", self.cellCount);
        column("cells", self.cells);
    }
};

struct UnitSpelling {
    static constexpr const char* table = "unit_spellings";

    int64_t id = 0;
    QString spelling;
    /// As UDUNITS writes it. Empty for a spelling that has more than one meaning.
    QString meaning;

    static void describe(auto& self, auto&& column)
    {
        column("spelling", self.spelling);
        column("means", self.meaning);
    }
};

/// For one column, a value in `unit` times `factor` is the value in `toUnit`.
struct UnitFactor {
    static constexpr const char* table = "unit_factors";

    int64_t id = 0;
    QString dataset;
    QString columnId;
    QString unit;
    QString factor;
    /// Kept here, so that the factor stays right if the column's unit changes.
    QString toUnit;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("canonical_column_id", self.columnId);
        column("unit", self.unit);
        column("factor", self.factor);
        column("to_unit", self.toUnit);
    }

    bool operator==(const UnitFactor&) const = default;
};

/// From the mildest to the gravest.
enum class FlagEffect : uint8_t { Plain, Qualified, Negative, NotDetected, Above, Missing, Rejected };

constexpr auto enumNames(FlagEffect)
{
    return std::to_array<EnumName>({{"plain", "Nothing"},
                                    {"qualified", "A remark to keep"},
                                    {"negative", "A negative amount"},
                                    {"not_detected", "Not detected"},
                                    {"above", "Above the range"},
                                    {"missing", "No result"},
                                    {"rejected", "Rejected"}});
}

struct FlagMeaning {
    static constexpr const char* table = "flags";

    int64_t id = 0;
    /// Empty for every vendor that has no meaning of its own for the flag.
    QString vendor;
    QString flag;
    FlagEffect meaning = FlagEffect::Plain;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.vendor);
        column("flag", self.flag);
        column("meaning", self.meaning);
    }
};

} // namespace cupel
