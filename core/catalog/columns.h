#pragma once

#include "core/catalog/data_type.h"

// The rows of the catalog that say what gold has, and where it comes from. See catalog.h.
namespace cupel {

/// What gold shows of a non-detect.
enum class ShownNonDetects : uint8_t { AsReported, QualifierColumn, Limit, HalfLimit, Zero, Empty };

constexpr auto enumNames(ShownNonDetects)
{
    return std::to_array<EnumName>({{"as_reported", "as reported: <0.5"},
                                    {"qualifier_column", "the limit, with a qualifier column"},
                                    {"limit", "the limit"},
                                    {"half_limit", "half the limit"},
                                    {"zero", "zero"},
                                    {"empty", "empty"}});
}

enum class LetterCase : uint8_t { AsWritten, Upper, Lower, Title };

constexpr auto enumNames(LetterCase)
{
    return std::to_array<EnumName>({{"", "as written"}, {"upper", "upper"}, {"lower", "lower"}, {"title", "title"}});
}

struct CanonicalColumn {
    static constexpr const char* table = "canonical_column_definitions";

    int64_t id = 0;
    QString dataset;
    /// What mappings refer to. It stays when the column is renamed.
    QString columnId;
    QString name;
    int position = 0;
    QString category;
    DataType type = DataType::String;
    QString description;
    bool isKey = false;
    QString unit;
    /// Spelled as silver spells values of the type.
    QString min;
    QString max;
    bool isRequired = false;
    /// Split by `|`.
    QString synonyms;
    ShownNonDetects nonDetects = ShownNonDetects::AsReported;
    /// How far two values may differ without a conflict: 0.1, or 5%.
    QString tolerance;
    /// An SQL expression over the record's other columns. With one, no attribute feeds the column.
    QString formula;
    /// For the mappings that set none.
    LetterCase letterCase = LetterCase::AsWritten;
    /// How the window and workbooks show its values: `#,##0.00`, `dd/mm/yyyy`. The values themselves stay whole.
    QString format;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("canonical_column_id", self.columnId);
        column("canonical_column_name", self.name);
        column("position", self.position);
        column("column_category", self.category);
        column("data_type", self.type);
        column("description", self.description);
        column("is_key", self.isKey);
        column("unit", self.unit);
        column("min", self.min);
        column("max", self.max);
        column("required", self.isRequired);
        column("synonyms", self.synonyms);
        column("non_detects", self.nonDetects);
        column("tolerance", self.tolerance);
        column("formula", self.formula);
        column("letter_case", self.letterCase);
        column("format", self.format);
    }

    bool operator==(const CanonicalColumn&) const = default;
};

/// That of its values. A duration is always in seconds.
inline QString unitOf(const CanonicalColumn& column)
{
    return column.type == DataType::Duration ? "s" : column.unit;
}

struct Mapping {
    static constexpr const char* table = "vendor_column_mapping";

    int64_t id = 0;
    QString dataset;
    /// Empty for every vendor that has no mapping of its own for the attribute.
    QString vendor;
    /// Set when the mapping holds for one feed only.
    int64_t feedId = 0;
    QString attribute;
    /// Empty when the attribute is ignored.
    QString columnId;
    QString notes;
    QString unit;
    QString factor;
    QString author;
    QString mappedAt;
    /// Set when the mapping holds for one table only.
    int64_t tableId = 0;

    QString offset;
    /// The unit that the file states is wrong, so `unit` counts.
    bool ignoresStatedUnit = false;
    QString decimalMark;
    QString dateOrder;
    /// Such as dd.mm.yyyy; or excel or excel1904 for serial numbers.
    QString dateFormat;

    // Other attributes of the record that belong to the value.
    QString unitAttribute;
    QString flagAttribute;
    QString limitAttribute;
    QString limitUnitAttribute;
    QString joinAttribute;

    // Changes to the text, in this order.
    QString splitOn;
    int64_t splitPart = 0;
    QString extract;
    QString find;
    QString replacement;
    LetterCase letterCase = LetterCase::AsWritten;
    QString reference;
    QString referenceField;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("vendor_id", self.vendor);
        column("feed_id", self.feedId);
        column("vendor_column_name", self.attribute);
        column("canonical_column_id", self.columnId);
        column("notes", self.notes);
        column("unit", self.unit);
        column("factor", self.factor);
        column("author", self.author);
        column("mapped_at", self.mappedAt);
        column("table_id", self.tableId);
        column("offset", self.offset);
        column("ignore_stated_unit", self.ignoresStatedUnit);
        column("decimal_mark", self.decimalMark);
        column("date_order", self.dateOrder);
        column("date_format", self.dateFormat);
        column("unit_attribute", self.unitAttribute);
        column("flag_attribute", self.flagAttribute);
        column("limit_attribute", self.limitAttribute);
        column("limit_unit_attribute", self.limitUnitAttribute);
        column("join_attribute", self.joinAttribute);
        column("split_on", self.splitOn);
        column("split_part", self.splitPart);
        column("extract", self.extract);
        column("find", self.find);
        column("replace_with", self.replacement);
        column("letter_case", self.letterCase);
        column("reference", self.reference);
        column("reference_field", self.referenceField);
    }

    bool operator==(const Mapping&) const = default;
};

} // namespace cupel
