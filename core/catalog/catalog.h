#pragma once

#include "core/catalog/data_type.h"
#include "core/read/options.h"

#include <tuple>

// Each struct is a row of the project file's table of that name. `describe` pairs its members with the table's
// columns. An id of 0 means "none", or "not stored yet".
namespace cupel {

inline const QString mainDataset = QStringLiteral("main");

struct Dataset {
    static constexpr const char* table = "datasets";

    int64_t id = 0;
    QString name;

    static void describe(auto& self, auto&& column) { column("dataset", self.name); }
};

struct Vendor {
    static constexpr const char* table = "vendors";

    int64_t id = 0;
    QString name;
    int priority = 0;
    // Left empty, each of these is found from the evidence in a file.
    QString decimalMark;
    QString thousandsMark;
    QString dateOrder;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.name);
        column("priority", self.priority);
        column("decimal_mark", self.decimalMark);
        column("thousands_mark", self.thousandsMark);
        column("date_order", self.dateOrder);
    }

    bool operator==(const Vendor&) const = default;
};

struct Feed {
    static constexpr const char* table = "feeds";

    int64_t id = 0;
    QString vendor;
    /// Empty when tables of this kind are left out.
    QString dataset;
    QString sheet;
    /// The name over each lane, by which the feed is recognised.
    QStringList header;
    OptionText readOptions;
    /// That of the last table that a steward laid out. Without one, each table's layout is proposed afresh.
    std::optional<Layout> layout;
    // Lines move from file to file, so they are remembered by their first cell.
    QStringList leftOutLabels;
    QStringList keptLabels;
    QString endLabel;
    QString unitLabel;
    /// The names beside the layout's lanes. Any other name there shows that the columns have moved or grown.
    QStringList namesOutside;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.vendor);
        column("dataset", self.dataset);
        column("sheet", self.sheet);
        column("header", self.header);
        column("read_options", self.readOptions);
        column("layout", self.layout);
        column("left_out_labels", self.leftOutLabels);
        column("kept_labels", self.keptLabels);
        column("end_label", self.endLabel);
        column("unit_label", self.unitLabel);
        column("names_outside", self.namesOutside);
    }
};

struct Delivery {
    static constexpr const char* table = "deliveries";

    int64_t id = 0;
    QString vendor;
    QString fileName;
    int64_t originalId = 0;
    /// In UTC, as 2025-03-04T10:30:00Z, so that text order is time order.
    QString receivedAt;
    QString jobId;
    OptionText readOptions;
    QString readAs;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.vendor);
        column("file_name", self.fileName);
        column("original_id", self.originalId);
        column("received_at", self.receivedAt);
        column("job_id", self.jobId);
        column("read_options", self.readOptions);
        column("read_as", self.readAs);
    }
};

struct DeliveryTable {
    static constexpr const char* table = "delivery_tables";

    int64_t id = 0;
    int64_t deliveryId = 0;
    int64_t gridId = 0;
    /// Empty when the table is left out.
    QString dataset;
    int64_t feedId = 0;
    Layout layout;
    /// False for a table unlike any that its vendor sent before, until a steward has looked at it.
    bool isReviewed = true;

    static void describe(auto& self, auto&& column)
    {
        column("delivery_id", self.deliveryId);
        column("grid_id", self.gridId);
        column("dataset", self.dataset);
        column("feed_id", self.feedId);
        column("layout", self.layout);
        column("is_reviewed", self.isReviewed);
    }
};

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
    }

    bool operator==(const CanonicalColumn&) const = default;
};

struct Mapping {
    static constexpr const char* table = "vendor_column_mapping";

    int64_t id = 0;
    QString dataset;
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
    }

    bool operator==(const Mapping&) const = default;
};

/// All that a steward edits. It changes only through an Edit, which works on a copy.
class Catalog {
public:
    /// In order of id, which is the order of creation.
    template <class T>
    const std::vector<T>& all() const
    {
        return std::get<std::vector<T>>(m_tables);
    }

    template <class T>
    const T* find(int64_t id) const
    {
        const auto row = std::ranges::lower_bound(all<T>(), id, {}, &T::id);
        return row != all<T>().end() && row->id == id ? &*row : nullptr;
    }

    // Names match whatever their letter case. These return null for an unknown one.
    const Dataset* datasetNamed(const QString& name) const;
    const Vendor* vendorNamed(const QString& name) const;
    /// By id, or else by name.
    const CanonicalColumn* columnCalled(const QString& dataset, const QString& idOrName) const;

    /// In their order in gold.
    std::vector<const CanonicalColumn*> columnsOf(const QString& dataset) const;

private:
    friend class Edit;

    std::tuple<std::vector<Dataset>, std::vector<Vendor>, std::vector<Feed>, std::vector<Delivery>,
               std::vector<DeliveryTable>, std::vector<CanonicalColumn>, std::vector<Mapping>>
        m_tables;
};

using CatalogPtr = std::shared_ptr<const Catalog>;

} // namespace cupel
