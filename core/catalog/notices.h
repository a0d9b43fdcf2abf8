#pragma once

#include <QString>

// What a steward has told Cupel to stop pointing out. See catalog.h.
namespace cupel {

/// A column that is never again suggested for an attribute.
struct Dismissal {
    static constexpr const char* table = "dismissals";

    int64_t id = 0;
    QString dataset;
    QString vendor;
    QString attribute;
    QString columnId;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("vendor_id", self.vendor);
        column("vendor_column_name", self.attribute);
        column("canonical_column_id", self.columnId);
    }
};

/// Drift that a steward has seen.
struct Acknowledgement {
    static constexpr const char* table = "acknowledgements";

    int64_t id = 0;
    int64_t deliveryId = 0;
    QString sheet;
    QString kind;
    QString attribute;
    QString author;
    QString seenAt;

    static void describe(auto& self, auto&& column)
    {
        column("delivery_id", self.deliveryId);
        column("sheet", self.sheet);
        column("kind", self.kind);
        column("vendor_column_name", self.attribute);
        column("author", self.author);
        column("acknowledged_at", self.seenAt);
    }
};

} // namespace cupel
