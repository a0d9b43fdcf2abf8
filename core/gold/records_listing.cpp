#include "core/base/text.h"
#include "core/gold/listings.h"
#include "core/silver/findings.h"

namespace cupel {
namespace {

/// The same vendor's records of the same key that come just before and after one; -1 for none.
struct Versions {
    int64_t earlier = -1;
    int64_t later = -1;
    /// Never for a record that is not in gold.
    bool isLatest = false;
};

class RecordsListing : public Listing {
public:
    RecordsListing(GoldPtr gold, Scope scope)
        : m_gold(std::move(gold)), m_silver(m_gold->silver()), m_scope(std::move(scope)),
          m_width(static_cast<int>(m_silver.columns.size()))
    {
        for (const int table : m_scope)
            m_spans.add(m_silver.bronze->table(table).recordCount);
    }

    QStringList headings() const override
    {
        QStringList names;
        for (const CanonicalColumn* column : m_silver.columns)
            names << column->name;
        return names +
               QStringList{
                   "vendor_id",        "file_name",       "row_index",      "sys_row_hash",    "sys_received_at",
                   "sys_job_id",       "sys_modified_at", "sys_valid_from", "sys_valid_until", "sys_is_latest_version",
                   "sys_is_duplicate", "sys_is_deleted",  "sys_dq_status",  "sys_dq_messages"};
    }

    int64_t rowCount() const override { return m_spans.total(); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        std::vector<int64_t> numbers;
        for (const int64_t row : rows) {
            const Spans::Place place = m_spans.find(row);
            numbers.push_back(m_silver.records.start(m_scope[place.part]) + place.offset);
        }
        if (column < m_width)
            return m_silver.read(numbers, column);
        if (column - m_width == RowHash)
            return hashesOf(numbers);
        if (column - m_width == IsDuplicate)
            return duplicatesAmong(numbers);
        CUPEL_ASSIGN(const std::vector<CellMark> found,
                     column - m_width == DqMessages ? marks(rows, m_width + DqStatus) : Listing::marks(rows, column));
        TextColumn cells;
        for (size_t i = 0; i < numbers.size(); ++i) {
            const Spans::Place place = m_silver.records.find(numbers[i]);
            if (column - m_width == RowIndex)
                cells.appendNumber(place.offset + 1);
            else if (column - m_width == DqStatus)
                cells.appendNumber(static_cast<int>(m_silver.tables[place.part].statusOf(place.offset)));
            else
                cells.append(
                    (column - m_width == DqMessages ? found[i].message : systemText(numbers[i], column - m_width))
                        .toStdString());
        }
        return cells;
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        if (column >= m_width && column - m_width != DqStatus)
            return Listing::marks(rows, column);
        std::vector<CellMark> marks;
        CUPEL_TRY(m_spans.forEachPart(rows, [&](int part, Rows some) -> Status {
            FindingReader reader(m_silver, m_scope[part]);
            for (const int64_t row : some) {
                CUPEL_ASSIGN(const std::vector<Finding> findings, reader.ofRecord(row - m_spans.start(part)));
                marks.push_back(markOf(findings, [&](const Finding& finding) {
                    return column >= m_width || finding.subject.column == column;
                }));
            }
            return {};
        }));
        return marks;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        const Spans::Place place = m_spans.find(cell.row);
        return {
            .table = m_scope[place.part], .record = place.offset, .column = cell.column < m_width ? cell.column : -1};
    }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        const auto table = std::ranges::find(m_scope, subject.table);
        if (table == m_scope.end() || subject.record < 0)
            return std::nullopt;
        return CellPosition{m_spans.start(static_cast<int>(table - m_scope.begin())) + subject.record,
                            std::max(0, subject.column)};
    }

private:
    enum {
        VendorId,
        FileName,
        RowIndex,
        RowHash,
        ReceivedAt,
        JobId,
        ModifiedAt,
        ValidFrom,
        ValidUntil,
        IsLatest,
        IsDuplicate,
        IsDeleted,
        DqStatus,
        DqMessages
    };

    const Delivery& deliveryOf(int64_t number) const
    {
        return *m_silver.bronze->tables[m_silver.records.find(number).part].delivery;
    }

    Versions versionsOf(int64_t number) const
    {
        const Spans::Place place = m_silver.records.find(number);
        const std::optional<int64_t> row = m_gold->rowOf(place.part, place.offset);
        if (!row)
            return {};
        const std::span<const uint32_t> members = m_gold->membersOf(*row);
        const auto isSameVendor = [&](uint32_t member) {
            return deliveryOf(member).vendor == deliveryOf(number).vendor;
        };
        const auto own = std::ranges::find(members, number);
        const auto earlier = std::find_if(own + 1, members.end(), isSameVendor);
        const auto later = std::find_if(std::make_reverse_iterator(own), members.rend(), isSameVendor);
        return Versions{earlier == members.end() ? -1 : int64_t{*earlier},
                        later == members.rend() ? -1 : int64_t{*later}, later == members.rend()};
    }

    QString systemText(int64_t number, int which) const
    {
        const Delivery& delivery = deliveryOf(number);
        switch (which) {
        case VendorId:
            return delivery.vendor;
        case FileName:
            return delivery.fileName;
        case JobId:
            return delivery.jobId;
        case ValidUntil: {
            const int64_t later = versionsOf(number).later;
            return later >= 0 ? deliveryOf(later).receivedAt : QString();
        }
        case IsLatest:
            return versionsOf(number).isLatest ? "true" : "false";
        case IsDeleted:
            return "false"; // Nothing marks a record as deleted or modifies it after it is received.
        default:
            return delivery.receivedAt;
        }
    }

    /// Of the record's values by column id, so that neither the order of columns nor an empty one matters.
    Result<TextColumn> hashesOf(Rows numbers) const
    {
        std::vector<uint64_t> sums(numbers.size());
        for (int column = 0; column < m_width; ++column) {
            const CanonicalColumn& definition = *m_silver.columns[column];
            const std::string prefix = definition.columnId.toStdString() + '\xff';
            CUPEL_ASSIGN(const TextColumn values, m_silver.read(numbers, column));
            for (size_t i = 0; i < numbers.size(); ++i)
                sums[i] += values[i].empty()
                               ? 0
                               : hashText(std::string(prefix).append(comparable(values[i], definition.type)));
        }
        TextColumn hashes;
        for (const uint64_t sum : sums)
            hashes.append(QByteArray::number(static_cast<qulonglong>(sum), 16).rightJustified(16, '0').toStdString());
        return hashes;
    }

    Result<TextColumn> duplicatesAmong(Rows numbers) const
    {
        std::vector<int64_t> earlier;
        std::vector<int64_t> pairs;
        for (const int64_t number : numbers) {
            earlier.push_back(versionsOf(number).earlier);
            if (earlier.back() >= 0)
                pairs.insert(pairs.end(), {number, earlier.back()});
        }
        CUPEL_ASSIGN(const TextColumn hashes, readAscending(pairs, [this](Rows some) { return hashesOf(some); }));
        TextColumn cells;
        size_t pair = 0;
        for (const int64_t other : earlier) {
            cells.append(other >= 0 && hashes[pair] == hashes[pair + 1] ? "true" : "false");
            pair += other >= 0 ? 2 : 0;
        }
        return cells;
    }

    GoldPtr m_gold;
    const Silver& m_silver;
    Scope m_scope;
    int m_width;
    Spans m_spans;
};

} // namespace

ListingPtr recordsListing(GoldPtr gold, const Scope& scope)
{
    return std::make_shared<RecordsListing>(std::move(gold), scope);
}

} // namespace cupel
