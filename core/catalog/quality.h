#pragma once

#include "core/base/named_enum.h"

#include <QString>

// The rows of the catalog that say how a laboratory's results are described and judged. See catalog.h.

namespace cupel {

/// What a sample is for.
enum class Role : uint8_t {
    Sample,
    FieldDuplicate,
    LabDuplicate,
    FieldBlank,
    TripBlank,
    LabBlank,
    Spike,
    Control,
    OtherQc
};

constexpr auto enumNames(Role)
{
    return std::to_array<EnumName>({{"sample", "ordinary sample"},
                                    {"field_duplicate", "field duplicate"},
                                    {"lab_duplicate", "lab duplicate"},
                                    {"field_blank", "field blank"},
                                    {"trip_blank", "trip blank"},
                                    {"lab_blank", "lab blank"},
                                    {"spike", "spike"},
                                    {"control", "control"},
                                    {"other_qc", "other QC sample"}});
}

/// Whether such a sample is taken or carried in the field, and not made in the laboratory.
constexpr bool isFromField(Role role)
{
    return role == Role::Sample || role == Role::FieldDuplicate || role == Role::FieldBlank || role == Role::TripBlank;
}

/// The roles that check other samples, in their order, and then the holding time.
enum class QcCheck : uint8_t {
    FieldDuplicate,
    LabDuplicate,
    FieldBlank,
    TripBlank,
    LabBlank,
    Spike,
    Control,
    OtherQc,
    HoldingTime
};

constexpr auto enumNames(QcCheck)
{
    return std::to_array<EnumName>({{"field_duplicate", "field duplicate"},
                                    {"lab_duplicate", "lab duplicate"},
                                    {"field_blank", "field blank"},
                                    {"trip_blank", "trip blank"},
                                    {"lab_blank", "lab blank"},
                                    {"spike", "spike"},
                                    {"control", "control"},
                                    {"other_qc", "other QC sample"},
                                    {"holding_time", "holding time"}});
}

/// The role must not be Sample.
constexpr QcCheck checkOf(Role role)
{
    return static_cast<QcCheck>(static_cast<int>(role) - 1);
}

/// What one check of one measurement must show.
struct Objective {
    static constexpr const char* table = "objectives";

    int64_t id = 0;
    QString dataset;
    /// Empty for every measurement that has none of its own for the check.
    QString columnId;
    QcCheck check = QcCheck::FieldDuplicate;
    QString test;
    // It is for values from the first up to, but not including, the second.
    QString from;
    QString to;
    // The columns between which a holding time runs.
    QString start;
    QString end;
    /// The least number of such checks per hundred ordinary results.
    QString frequency;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("canonical_column_id", self.columnId);
        column("check", self.check);
        column("test", self.test);
        column("from", self.from);
        column("to", self.to);
        column("start", self.start);
        column("end", self.end);
        column("frequency", self.frequency);
    }
};

/// The limits of one column in one named set.
struct Standard {
    static constexpr const char* table = "standards";

    int64_t id = 0;
    QString dataset;
    QString name;
    QString columnId;
    // Each is a number or a formula, and gives a bound in `unit`.
    QString min;
    QString max;
    QString unit;
    QString appliesWhen;
    QString source;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("standard", self.name);
        column("canonical_column_id", self.columnId);
        column("min", self.min);
        column("max", self.max);
        column("unit", self.unit);
        column("applies_when", self.appliesWhen);
        column("source", self.source);
    }
};

/// What the checks take from a detail. Those from Limit on are amounts, in the unit of their result.
enum class DetailUse : uint8_t { None, Batch, Analysed, LabId, Parent, Limit, PartnerValue, TrueValue, UnspikedValue };

constexpr auto enumNames(DetailUse)
{
    return std::to_array<EnumName>({{"none", "nothing"},
                                    {"batch", "batch"},
                                    {"analysed", "time of analysis"},
                                    {"lab_id", "laboratory's id"},
                                    {"parent", "parent sample"},
                                    {"limit", "detection or reporting limit"},
                                    {"partner_value", "value of the duplicate's partner"},
                                    {"true_value", "true value, or amount spiked"},
                                    {"unspiked_value", "value before spiking"}});
}

/// Overrules the use that a detail's name suggests.
struct DetailUsage {
    static constexpr const char* table = "detail_uses";

    int64_t id = 0;
    QString dataset;
    QString columnId;
    DetailUse use = DetailUse::None;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("canonical_column_id", self.columnId);
        column("use", self.use);
    }
};

/// Where the results of one measurement have one detail: in an attribute, or else as a constant.
struct ResultDetail {
    static constexpr const char* table = "result_details";

    int64_t id = 0;
    QString dataset;
    /// Empty for every vendor.
    QString vendor;
    QString columnId;
    QString detailId;
    QString attribute;
    /// An amount is in the measurement's unit.
    QString value;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("vendor_id", self.vendor);
        column("canonical_column_id", self.columnId);
        column("detail", self.detailId);
        column("vendor_column_name", self.attribute);
        column("value", self.value);
    }
};

} // namespace cupel
