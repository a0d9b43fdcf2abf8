#pragma once

#include "core/base/spans.h"
#include "core/listing/listing.h"
#include "core/silver/decisions/overlay.h"
#include "core/silver/plans/mapping_index.h"
#include "core/silver/scans/filter_scan.h"
#include "core/silver/scans/key_scan.h"

namespace cupel {

/// What becomes of a record. Gold tells the first three apart.
enum class Fate : uint8_t {
    InGold,
    Superseded,
    Duplicate,
    Quarantined,
    Filtered,
    Deleted,
    Withdrawn,
    Replaced,
    Unmapped,
    QcSample
};

/// The findings of one cause in one table, as bits until someone looks at them.
struct FindingGroup {
    Problem problem = Problem::None;
    Severity severity = Severity::Valid;
    /// Empty for one finding about the whole table.
    Bitmap records;
    int64_t count = 1;
    int column = -1;
    int attribute = -1;
    /// The `detail` of messageOf(), where it is the same for all.
    QString detail;
    /// For the question that would settle it: the words of a header, a unit, or the id of an earlier delivery.
    QString topic;
    /// The labels, words or attributes among which it asks.
    QStringList choices;
    /// Of a file that seems to be sent twice: it may be the older of the two.
    bool isOlder = false;
    /// Where one about the whole table is, if not at its header.
    std::optional<CellPosition> cell;
    /// The one that no longer fits.
    const Decision* decision = nullptr;
    bool isWaived = false;

    bool isOfTable() const { return !records.any(); }
    /// -1 for a finding about the whole table.
    int64_t firstRecord() const { return isOfTable() ? -1 : records.select(std::array{int64_t{0}}).front(); }
    bool holdsTable() const
    {
        return isOfTable() && severity == Severity::Fatal && !isWaived && problem != Problem::StaleDecision;
    }
};

struct AppliedFilter {
    const RowFilter* filter = nullptr;
    /// Null if the table lacks the filter's attribute.
    FilterScanPtr scan;
};

struct SilverTable {
    /// Per attribute.
    std::vector<Mappings> mappings;
    /// Attributes that a mapping or a filter reads, so that they need no mapping of their own.
    Bitmap companions;
    /// A column, and an attribute that its mapping needs and the table lacks.
    std::vector<std::pair<int, QString>> missingCompanions;
    /// Per canonical column; null where the table gives it nothing.
    std::vector<ColumnScanPtr> columns;
    TableScanPtr whole;
    KeyScanPtr keys;
    /// Of whole rows, where identical ones are dropped.
    KeyScanPtr identities;
    std::vector<AppliedFilter> filters;
    Overlay overlay;
    /// By column, the records whose value another row has too.
    std::map<int, Bitmap> repeated;
    /// By attribute, the records that repeat what was corrected or deleted in an earlier delivery.
    std::map<int, Bitmap> sentAgain;
    /// The records with the vendor's deletion flag, which take the earlier versions of their key with them.
    Bitmap flagged;
    /// By record, when the vendor's flag on a later version arrived that deleted it.
    std::map<int64_t, QString> deletedAt;

    /// Findings about the whole table that need a look beyond its scans. They join `findings`.
    std::vector<FindingGroup> doubts;
    /// Those of them that need no other table, which the next snapshot may take over. Null until they are known.
    std::shared_ptr<const std::vector<FindingGroup>> ownDoubts;
    /// As `whole` has them, once the table's doubts are looked for.
    const WordsByAttribute* words = nullptr;
    /// The lines of the file's small sheets that give gold nothing.
    std::vector<Note> notesBeside;
    /// None are about records that are filtered or deleted, or about a table that is not current.
    std::vector<FindingGroup> findings;
    /// By column, the spikes and controls whose result is a recovery in percent, and not an amount.
    std::map<int, Bitmap> recoveries;

    // No record is in more than one of these four.
    Bitmap deleted;
    Bitmap filtered;
    Bitmap fatal;
    /// The duplicates, blanks and the like that nothing else stops. They are results, and in no row of gold.
    Bitmap setApart;
    /// All four.
    Bitmap stopped;
    Bitmap warned;
    /// What becomes of every record that is not deleted or filtered, if not InGold.
    Fate fate = Fate::InGold;

    bool isCurrent() const { return fate != Fate::Withdrawn && fate != Fate::Replaced; }
    bool feedsColumn(int attribute) const
    {
        return std::ranges::any_of(mappings[attribute], [](const Mapping* one) { return !one->columnId.isEmpty(); });
    }
    bool isIgnored(int attribute) const
    {
        return !mappings[attribute].empty() && !feedsColumn(attribute) && !companions.test(attribute);
    }
    /// Of an attribute that has a few words and no numbers; otherwise none.
    QStringList wordsOf(int attribute) const
    {
        return words && words->contains(attribute) ? words->at(attribute) : QStringList();
    }
    bool hasDoubtThatQuotes(const QString& quoted) const
    {
        return std::ranges::any_of(doubts, [&](const FindingGroup& doubt) { return doubt.detail.contains(quoted); });
    }
    bool passes(int64_t record) const { return fate == Fate::InGold && !stopped.test(record); }
    /// InGold for every record that passes.
    Fate fateOf(int64_t record) const;
    Severity statusOf(int64_t record) const;
};

/// One dataset's share of bronze, mapped and checked.
struct Silver {
    BronzePtr bronze;
    QString dataset;
    const Dataset* settings = nullptr;
    std::vector<const CanonicalColumn*> columns;
    QHash<QString, int> columnIndexes;
    /// Indexes into `columns`.
    std::vector<int> keyColumns;
    /// -1 for none.
    int roleColumn = -1;
    /// The computed columns, each after those that it uses.
    std::vector<std::pair<int, Formula>> computed;
    std::shared_ptr<KeyIndex> keyIndex;
    std::shared_ptr<KeyIndex> identityIndex;
    /// The dataset's tables.
    Scope scope;
    /// One for each table of bronze; empty outside the scope.
    std::vector<SilverTable> tables;
    /// Numbers all the dataset's records, with a part for each table of bronze.
    Spans records;
    /// The scope from the weakest table to the strongest: by priority, time received, and order of ingest.
    Scope precedence;
    /// Where a report date decides, the numbers of all records from the weakest to the strongest.
    std::vector<uint32_t> datedPrecedence;

    /// By the id of a column of numbers that has no unit of its own, the first that a table states for it.
    std::map<QString, QString> firstUnits;

    /// The index of the canonical column with this id, or -1.
    int columnIndex(const QString& columnId) const { return columnIndexes.value(columnId, -1); }
    QString keyNames() const;
    /// Whether both have the same canonical columns, defined alike.
    bool hasColumnsOf(const Silver& other) const;
    const Delivery& deliveryOf(int table) const { return *bronze->tables[table].delivery; }
    const Delivery& deliveryOfRecord(int64_t number) const { return deliveryOf(records.find(number).part); }
    /// Null if the table has only ordinary samples.
    const ColumnScan* rolesOf(int table) const
    {
        return roleColumn < 0 ? nullptr : tables[table].columns[roleColumn].get();
    }
    Role roleOf(int table, int64_t record) const
    {
        return rolesOf(table) ? rolesOf(table)->roles[record] : Role::Sample;
    }
    /// Those that have sent tables to the dataset, in order.
    QStringList vendors() const;
    /// The dataset's rule of this kind on a column, or null.
    const Rule* rule(const RuleKind& kind, const QString& columnId) const;
    bool hasWholeKey(int table, int64_t record) const;
    bool mergesByKey() const { return !keyColumns.empty() && settings->duplicates == Duplicates::OnePerKey; }
    /// The table must give the column something.
    ColumnReader reader(int table, int column) const
    {
        return tables[table].columns[column]->reader(*bronze->store, bronze->table(table));
    }
    /// The record's report date as momentOf() gives it, or 0.
    uint64_t reportDateOf(int table, int64_t record) const;
    /// The report date where one decides, or else the time received.
    QString validFrom(int table, int64_t record) const;
    /// The attribute that gives a record its value for a column, or would; -1 if there is none.
    Result<int> attributeOf(int table, int64_t record, int column) const;

    /// Calls `visit(value)` for each of these records, in their order.
    template <class Visit>
    Status forEachValue(Rows recordNumbers, int column, const Visit& visit) const
    {
        return records.forEachPart(recordNumbers, [&](int table, Rows some) -> Status {
            if (!tables[table].columns[column]) {
                for (size_t i = 0; i < some.size(); ++i)
                    visit(Value());
                return {};
            }
            ColumnReader values = reader(table, column);
            for (const int64_t number : some)
                visit(values.valueAt(number - records.start(table)));
            return values.status();
        });
    }
    /// A cell for each of these records. `append` makes it from any value that is not empty or just its cell's text.
    Result<TextColumn> read(Rows recordNumbers, int column,
                            const std::function<void(TextColumn&, const Value&)>& append) const;
    /// The values of these records as they were reported: `<0.5`, `5.0 J`.
    Result<TextColumn> read(Rows recordNumbers, int column) const;
    /// Their keys, with the parts joined by commas.
    Result<TextColumn> readKeys(Rows recordNumbers) const;

    /// Calls `visit(table, record)` for every record, from the weakest to the strongest.
    template <class Visit>
    void forEachByPrecedence(const Visit& visit) const
    {
        for (const uint32_t number : datedPrecedence) {
            const Spans::Place place = records.find(number);
            visit(place.part, place.offset);
        }
        for (size_t i = 0; datedPrecedence.empty() && i < precedence.size(); ++i)
            for (int64_t record = 0, end = bronze->table(precedence[i]).recordCount; record < end; ++record)
                visit(precedence[i], record);
    }
};
using SilverPtr = std::shared_ptr<const Silver>;

/// Adds a value as it was reported. Only a number with a sign or with letters after it counts as a number, because
/// CSV takes a number as it stands.
void appendReported(TextColumn& cells, const Value& value, DataType type);

} // namespace cupel
