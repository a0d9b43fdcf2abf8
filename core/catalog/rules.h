#pragma once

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
    /// required, required_column, key, min, max, pattern, accepted_values, unique, lookup or lookup_dataset.
    QString kind;
    QString argument;
    QString severity = "fatal";

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("canonical_column_id", self.columnId);
        column("rule", self.kind);
        column("argument", self.argument);
        column("severity", self.severity);
    }
};

/// Keeps records out of gold by what an attribute, or a canonical column, holds.
struct RowFilter {
    static constexpr const char* table = "filters";

    int64_t id = 0;
    QString dataset;
    /// Empty for every vendor.
    QString vendor;
    QString attribute;
    QString columnId;
    /// is, is_not, matches, does_not_match, is_empty or is_not_empty.
    QString test = "is";
    /// A pattern, or values split by `|`.
    QString argument;
    /// leave_out, or delete for a vendor's deletion flag.
    QString action = "leave_out";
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

struct FlagMeaning {
    static constexpr const char* table = "flags";

    int64_t id = 0;
    /// Empty for every vendor that has no meaning of its own for the flag.
    QString vendor;
    QString flag;
    /// plain, qualified, not_detected, above, missing or rejected.
    QString meaning;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.vendor);
        column("flag", self.flag);
        column("meaning", self.meaning);
    }
};

} // namespace cupel
