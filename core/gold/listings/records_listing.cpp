#include "core/base/text.h"
#include "core/gold/listings/listings.h"
#include "core/gold/versions.h"
#include "core/listing/typed_table.h"
#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"

namespace cupel {
namespace {

class RecordsListing : public Listing {
public:
    RecordsListing(GoldPtr gold, const Scope& scope)
        : m_gold(std::move(gold)), m_silver(m_gold->silver()), m_versions(*m_gold),
          m_width(static_cast<int>(m_silver.columns.size())),
          m_keepsHistory(m_silver.settings->history == VersionHistory::Kept)
    {
        for (const int table : scope)
            for (int64_t number = m_silver.records.start(table); number < m_silver.records.start(table + 1); ++number)
                if (m_keepsHistory || m_versions.laterOf(number) < 0 || m_versions.fateOf(number) != Fate::Superseded)
                    m_numbers.push_back(number);
    }

    TypedColumns columns() const override
    {
        TypedColumns all;
        for (const CanonicalColumn* column : m_silver.columns)
            all.push_back({column->name, column->type, unitOf(*column)});
        all = all + TypedColumns{common::vendor,
                                 common::file,
                                 common::record,
                                 headed("sys_row_hash", "Hash"),
                                 headed("sys_received_at", "Received", DataType::Timestamp),
                                 headed("sys_job_id", "Import"),
                                 headed("sys_modified_at", "Modified", DataType::Timestamp),
                                 headed("sys_valid_from", "Valid from", DataType::Timestamp),
                                 headed("sys_valid_until", "Valid until", DataType::Timestamp),
                                 headed("sys_is_latest_version", "Latest", DataType::Boolean),
                                 headed("sys_is_duplicate", "Duplicate", DataType::Boolean),
                                 headed("sys_is_deleted", "Deleted", DataType::Boolean),
                                 headed("sys_dq_status", "Status", DataType::Integer),
                                 headed("sys_dq_messages", "Findings"),
                                 common::state,
                                 headed("sys_state_reason", "Reason")};
        makeNamesUnique(all);
        return all;
    }

    int64_t rowCount() const override { return std::ssize(m_numbers); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        CUPEL_ASSIGN(std::vector<TextColumn> all, readAll(rows, {&column, 1}));
        return std::move(all.front());
    }

    Result<std::vector<TextColumn>> readAll(Rows rows, std::span<const int> columns) const override
    {
        const std::vector<int64_t> numbers = numbersOf(rows);
        std::vector<TextColumn> all(columns.size());
        std::vector<const TextColumn*> values(m_width);
        for (size_t i = 0; i < columns.size(); ++i) {
            const int which = columns[i] - m_width;
            CUPEL_ASSIGN(all[i], which < 0              ? m_silver.read(numbers, columns[i])
                                 : which == RowHash     ? hashesOf(numbers, values)
                                 : which == IsDuplicate ? duplicatesAmong(numbers)
                                 : which == DqMessages  ? messagesOf(numbers)
                                                        : systemColumn(numbers, which));
            if (which < 0)
                values[columns[i]] = &all[i];
        }
        return all;
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        if (column >= m_width && column - m_width != DqStatus)
            return Listing::marks(rows, column);
        return marksOf(numbersOf(rows), column);
    }

    Subject subjectAt(CellPosition cell) const override
    {
        const Spans::Place place = m_silver.records.find(m_numbers[cell.row]);
        return {.table = place.part, .record = place.offset, .column = cell.column < m_width ? cell.column : -1};
    }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        if (subject.record < 0 || m_silver.bronze->tables[subject.table].entry->dataset != m_silver.dataset)
            return std::nullopt;
        const int64_t number = m_silver.records.start(subject.table) + subject.record;
        const auto row = std::ranges::lower_bound(m_numbers, number);
        if (row == m_numbers.end() || *row != number)
            return std::nullopt;
        return CellPosition{row - m_numbers.begin(), std::max(0, subject.column)};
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
        DqMessages,
        State,
        StateReason
    };

    std::vector<int64_t> numbersOf(Rows rows) const
    {
        std::vector<int64_t> numbers;
        for (const int64_t row : rows)
            numbers.push_back(m_numbers[row]);
        return numbers;
    }

    Result<std::vector<CellMark>> marksOf(Rows numbers, int column) const
    {
        std::vector<CellMark> marks;
        CUPEL_TRY(m_silver.records.forEachPart(numbers, [&](int table, Rows some) -> Status {
            FindingReader reader(m_silver, table);
            for (const int64_t number : some) {
                const int64_t record = number - m_silver.records.start(table);
                CUPEL_ASSIGN(const std::vector<Finding> findings, reader.ofRecord(record));
                marks.push_back(markOf(findings, [&](const Finding& finding) {
                    return column >= m_width || finding.subject.column == column;
                }));
                if (m_silver.tables[table].fateOf(record) > Fate::Quarantined)
                    marks.back().role = CellRole::LeftOut;
            }
            return {};
        }));
        return marks;
    }

    Result<TextColumn> messagesOf(Rows numbers) const
    {
        TextColumn cells;
        CUPEL_TRY(m_silver.records.forEachPart(numbers, [&](int table, Rows some) -> Status {
            const size_t end = cells.size() + some.size();
            CUPEL_ASSIGN(const std::vector<CellMark> found,
                         marksOf(m_silver.tables[table].findings.empty() ? Rows() : some, m_width + DqStatus));
            for (const CellMark& mark : found)
                cells.append(mark.message.isEmpty() ? std::string() : mark.message.toStdString());
            cells.padTo(end);
            return {};
        }));
        return cells;
    }

    /// Whether systemText() gives all the records of a table the same.
    bool isOfWholeTable(int table, int which) const
    {
        const SilverTable& state = m_silver.tables[table];
        switch (which) {
        case VendorId:
        case FileName:
        case ReceivedAt:
        case JobId:
            return true;
        case ModifiedAt:
            return state.deletedAt.empty() && state.overlay.anchored.empty();
        case ValidFrom:
            return m_silver.datedPrecedence.empty();
        case StateReason:
            return state.fate == Fate::InGold && !state.stopped.any();
        default:
            return false;
        }
    }

    Result<TextColumn> systemColumn(Rows numbers, int which) const
    {
        TextColumn cells;
        QString last;
        std::string lastUtf8;
        CUPEL_TRY(m_silver.records.forEachPart(numbers, [&](int table, Rows some) -> Status {
            if (isOfWholeTable(table, which)) {
                cells.appendRepeated(systemText(some.front(), which).toStdString(), some.size());
                return {};
            }
            for (const int64_t number : some) {
                const int64_t record = number - m_silver.records.start(table);
                if (which == RowIndex)
                    cells.appendNumber(record + 1);
                else if (which == DqStatus)
                    cells.appendNumber(static_cast<int>(m_silver.tables[table].statusOf(record)));
                else if (which == IsLatest)
                    cells.append(m_versions.fateOf(number) <= Fate::Superseded && m_versions.laterOf(number) < 0
                                     ? "true"
                                     : "false");
                else if (which == IsDeleted)
                    cells.append(m_versions.fateOf(number) == Fate::Deleted ? "true" : "false");
                else if (QString text = systemText(number, which); text == last)
                    cells.append(lastUtf8);
                else
                    cells.append(lastUtf8 = (last = std::move(text)).toStdString());
            }
            return {};
        }));
        return cells;
    }

    QString validFrom(int64_t number) const
    {
        const auto [table, record] = m_silver.records.find(number);
        return m_silver.validFrom(table, record);
    }

    QString validUntil(int64_t number) const
    {
        const BronzeTable& table = m_silver.bronze->tables[m_silver.records.find(number).part];
        if (!table.isCurrent())
            return table.delivery->withdrawnAt.isEmpty() ? table.replacedBy->receivedAt : table.delivery->withdrawnAt;
        if (m_versions.fateOf(number) == Fate::Deleted)
            return modifiedAt(number);
        const int64_t later = m_versions.laterOf(number);
        return later >= 0 ? validFrom(later) : QString();
    }

    /// When it was last corrected or deleted, or else received.
    QString modifiedAt(int64_t number) const
    {
        const Spans::Place place = m_silver.records.find(number);
        const SilverTable& state = m_silver.tables[place.part];
        const auto tombstone = state.deletedAt.find(place.offset);
        QString time =
            tombstone == state.deletedAt.end() ? m_silver.deliveryOfRecord(number).receivedAt : tombstone->second;
        for (const int64_t record : {place.offset, everyRecord})
            for (const Anchored& one : state.overlay.of(record))
                if (one.decision->changesData())
                    time = std::max(time, one.decision->decidedAt);
        return time;
    }

    QString systemText(int64_t number, int which) const
    {
        const Delivery& delivery = m_silver.deliveryOfRecord(number);
        const Spans::Place place = m_silver.records.find(number);
        switch (which) {
        case VendorId:
            return delivery.vendor;
        case FileName:
            return delivery.fileName;
        case JobId:
            return delivery.jobId;
        case ModifiedAt:
            return modifiedAt(number);
        case ValidFrom:
            return m_keepsHistory ? validFrom(number) : QString();
        case ValidUntil:
            return m_keepsHistory ? validUntil(number) : QString();
        case State:
            return nameOf(m_versions.fateOf(number));
        case StateReason:
            return reasonLeftOut(m_silver, place.part, place.offset);
        default:
            return delivery.receivedAt;
        }
    }

    /// Of the record's values by column id, so that neither the order of columns nor an empty one matters.
    /// `known` has, by column, the values that have been read already, or null.
    Result<TextColumn> hashesOf(Rows numbers, std::span<const TextColumn* const> known = {}) const
    {
        std::vector<uint64_t> sums(numbers.size());
        std::string text;
        for (int column = 0; column < m_width; ++column) {
            const CanonicalColumn& definition = *m_silver.columns[column];
            const std::string prefix = definition.columnId.toStdString() + '\xff';
            const bool isKnown = !known.empty() && known[column];
            CUPEL_ASSIGN(const TextColumn own, isKnown ? TextColumn() : m_silver.read(numbers, column));
            const TextColumn& values = isKnown ? *known[column] : own;
            for (size_t i = 0; i < numbers.size(); ++i)
                sums[i] += values[i].empty()
                               ? 0
                               : hashText(text.assign(prefix).append(comparable(values[i], definition.type)));
        }
        TextColumn hashes;
        std::array<char, 16> digits{};
        for (const uint64_t sum : sums) {
            for (size_t i = 0; i < digits.size(); ++i)
                digits[i] = "0123456789abcdef"[sum >> (60 - 4 * i) & 15];
            hashes.append(std::string_view(digits.data(), digits.size()));
        }
        return hashes;
    }

    Result<TextColumn> duplicatesAmong(Rows numbers) const
    {
        if (!m_silver.mergesByKey())
            return repeatsAmong(numbers);
        std::vector<int64_t> earlier;
        std::vector<int64_t> pairs;
        for (const int64_t number : numbers) {
            earlier.push_back(m_versions.earlierOf(number));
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

    /// Where records are not versions of one another, a duplicate is one that is identical to any earlier.
    Result<TextColumn> repeatsAmong(Rows numbers) const
    {
        std::call_once(m_once, [&] { m_repeats = findRepeats(); });
        if (!m_repeats)
            return Failure(m_repeats.error());
        TextColumn cells;
        for (const int64_t number : numbers)
            cells.append(m_repeats->test(number) ? "true" : "false");
        return cells;
    }

    Result<Bitmap> findRepeats() const
    {
        Bitmap repeats;
        Interner seen;
        for (int64_t first = 0; first < m_silver.records.total(); first += recordsPerStep) {
            CUPEL_ASSIGN(const TextColumn hashes,
                         hashesOf(rowRange(first, std::min(m_silver.records.total(), first + recordsPerStep))));
            for (size_t i = 0, known = seen.size(); i < hashes.size(); ++i, known = seen.size())
                if (m_versions.fateOf(first + static_cast<int64_t>(i)) <= Fate::Duplicate &&
                    seen.intern(hashes[i]) < known)
                    repeats.set(first + i);
        }
        return repeats;
    }

    GoldPtr m_gold;
    const Silver& m_silver;
    Versions m_versions;
    int m_width;
    bool m_keepsHistory;
    /// The record of each row, ascending.
    std::vector<uint32_t> m_numbers;
    mutable std::once_flag m_once;
    mutable Result<Bitmap> m_repeats;
};

} // namespace

ListingPtr recordsListing(GoldPtr gold, const Scope& scope)
{
    return std::make_shared<RecordsListing>(std::move(gold), scope);
}

} // namespace cupel
