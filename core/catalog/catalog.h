#pragma once

#include "core/catalog/advice.h"
#include "core/catalog/analysis.h"
#include "core/catalog/columns.h"
#include "core/catalog/decision.h"
#include "core/catalog/quality.h"
#include "core/catalog/rules.h"
#include "core/read/options.h"

#include <tuple>

// Each struct is a row of the project file's table of that name. `describe` pairs its members with the table's
// columns. An id of 0 means "none", or "not stored yet".
namespace cupel {

inline const QString mainDataset = QStringLiteral("main");

/// What becomes of records that belong together.
enum class Duplicates : uint8_t { OnePerKey, DropIdentical, KeepAll };

constexpr auto enumNames(Duplicates)
{
    return std::to_array<EnumName>(
        {{"one_per_key", "one row per key"}, {"drop_identical", "drop identical rows"}, {"keep_all", "keep all"}});
}

/// Whether a later version of a record leaves the earlier one as history.
enum class VersionHistory : uint8_t { Kept, Overwritten };

constexpr auto enumNames(VersionHistory)
{
    return std::to_array<EnumName>({{"type2", "type 2: valid from, valid until"}, {"type1", "type 1: overwrite"}});
}

struct Dataset {
    static constexpr const char* table = "datasets";

    int64_t id = 0;
    QString name;
    Duplicates duplicates = Duplicates::OnePerKey;
    VersionHistory history = VersionHistory::Kept;
    /// The canonical column whose date decides which record is the later, in place of the time received.
    QString reportDateColumn;
    /// 0 for ever.
    int64_t retentionDays = 0;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.name);
        column("duplicates", self.duplicates);
        column("history", self.history);
        column("report_date_column", self.reportDateColumn);
        column("retention_days", self.retentionDays);
    }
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
    /// Split by `|`. Empty for the usual ones.
    QString missingWords;
    /// Of timestamps that give none, such as Europe/Berlin.
    QString timeZone;
    /// Where its files arrive; if relative, from the project's folder.
    QString inboxFolder;
    /// Wildcards split by `|`. Empty for every file.
    QString inboxPattern;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.name);
        column("priority", self.priority);
        column("decimal_mark", self.decimalMark);
        column("thousands_mark", self.thousandsMark);
        column("date_order", self.dateOrder);
        column("missing_words", self.missingWords);
        column("time_zone", self.timeZone);
        column("inbox_folder", self.inboxFolder);
        column("inbox_pattern", self.inboxPattern);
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
    /// The earlier delivery that this one takes the place of.
    int64_t replacesId = 0;
    /// Empty unless it is withdrawn.
    QString withdrawnAt;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.vendor);
        column("file_name", self.fileName);
        column("original_id", self.originalId);
        column("received_at", self.receivedAt);
        column("job_id", self.jobId);
        column("read_options", self.readOptions);
        column("read_as", self.readAs);
        column("replaces", self.replacesId);
        column("withdrawn_at", self.withdrawnAt);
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

/// A next step that a steward does not want to be offered again.
struct DeclinedStep {
    static constexpr const char* table = "declined_steps";

    int64_t id = 0;
    QString dataset;
    QString stepId;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("step_id", self.stepId);
    }
};

/// What text files are read as, where neither their options nor a byte order mark say.
struct UsualEncoding {
    static constexpr const char* table = "encodings";

    int64_t id = 0;
    /// Empty for every vendor that has none of its own.
    QString vendor;
    QString encoding;

    static void describe(auto& self, auto&& column)
    {
        column("vendor_id", self.vendor);
        column("encoding", self.encoding);
    }
};

/// All that a steward edits. It changes only through an Edit, which works on a copy. Copies share the tables that are
/// alike.
class Catalog {
public:
    /// In order of id, which is the order of creation.
    template <class T>
    const std::vector<T>& all() const
    {
        return *std::get<SharedRows<T>>(m_tables).rows;
    }

    template <class T>
    const T* find(int64_t id) const
    {
        const auto row = std::ranges::lower_bound(all<T>(), id, {}, &T::id);
        return row != all<T>().end() && row->id == id ? &*row : nullptr;
    }

    /// Calls `visit` with the rows of each table, those that others refer to first.
    void forEachTable(const auto& visit) const
    {
        std::apply([&](const auto&... tables) { (visit(std::as_const(*tables.rows)), ...); }, m_tables);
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

    template <class T>
    struct SharedRows {
        std::shared_ptr<std::vector<T>> rows = std::make_shared<std::vector<T>>();
    };
    template <class... T>
    using TablesOf = std::tuple<SharedRows<T>...>;

    TablesOf<Dataset, Vendor, Feed, Delivery, DeliveryTable, CanonicalColumn, Mapping, Rule, RowFilter, ValueMapEntry,
             ColumnDefault, ReferenceValue, UnitSpelling, UnitFactor, FlagMeaning, Decision, Dismissal, Acknowledgement,
             RowRule, Summary, SavedQuery, QueryTest, VocabularyEntry, Objective, Standard, DetailUsage, ResultDetail,
             DeclinedStep, UsualEncoding, OutputColumn, PackedReference>
        m_tables;
};

using CatalogPtr = std::shared_ptr<const Catalog>;

} // namespace cupel
