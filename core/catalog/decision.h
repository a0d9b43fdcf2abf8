#pragma once

#include "core/base/severity.h"

#include <QStringList>

namespace cupel {

enum class DecisionKind : uint8_t { Correction, Waiver, Deletion, Pick, Qualification, Rejection };

constexpr auto enumNames(DecisionKind)
{
    return std::to_array<EnumName>({{"correction", "correction"},
                                    {"waiver", "waiver"},
                                    {"deletion", "deletion"},
                                    {"pick", "pick"},
                                    {"qualification", "qualification"},
                                    {"rejection", "rejection"}});
}

/// What a steward decided about one cell, or about the findings of one cause. It lies over bronze, which it never
/// changes. It holds only while the cell has the attribute, the text and the key that it had.
struct Decision {
    static constexpr const char* table = "decisions";

    int64_t id = 0;
    DecisionKind kind = DecisionKind::Waiver;
    QString dataset;
    QString vendor;
    /// 0 for a waiver that covers all the vendor's deliveries, future ones too.
    int64_t deliveryId = 0;
    QString sheet;
    /// "F17". Empty for a waiver of a whole group.
    QString cell;
    QString attribute;
    QString expectedText;
    /// The record's key as the vendor wrote it: an attribute, its text, and so on.
    QStringList recordKey;

    /// Of a waiver, a pick, a qualification or a rejection.
    QString columnId;
    // A waiver's findings.
    QString cause;
    Severity severity = Severity::Valid;
    /// What a correction puts in the cell's place, or the flag of a qualification.
    QString value;
    /// The values that a pick was made among. A new one opens the conflict again.
    QStringList rivals;

    QString reason;
    QString author;
    QString decidedAt;

    /// A waiver and a pick only settle what is there.
    bool changesData() const { return kind != DecisionKind::Waiver && kind != DecisionKind::Pick; }
    bool judgesResult() const { return kind == DecisionKind::Qualification || kind == DecisionKind::Rejection; }

    static void describe(auto& self, auto&& column)
    {
        column("decision", self.kind);
        column("dataset", self.dataset);
        column("vendor_id", self.vendor);
        column("delivery_id", self.deliveryId);
        column("sheet", self.sheet);
        column("cell", self.cell);
        column("lab_provided_attribute", self.attribute);
        column("lab_provided_value", self.expectedText);
        column("record_key", self.recordKey);
        column("canonical_column_id", self.columnId);
        column("cause", self.cause);
        column("severity", self.severity);
        column("value", self.value);
        column("rivals", self.rivals);
        column("reason", self.reason);
        column("author", self.author);
        column("decided_at", self.decidedAt);
    }

    bool operator==(const Decision&) const = default;
};

} // namespace cupel
