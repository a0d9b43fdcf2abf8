#include "core/gold/findings/overlaps.h"

namespace cupel {
namespace {

constexpr size_t recordsPerRead = 65'536;

/// Compares the values of one column in the rows that have several.
class ColumnComparer {
public:
    ColumnComparer(const Gold& gold, int column, const Job& job)
        : m_gold(gold), m_silver(gold.silver()), m_column(column), m_job(job)
    {
    }

    Result<Overlaps> run(const std::vector<uint32_t>& mergedRows)
    {
        const auto hasValue = [&](uint32_t member) { return m_gold.hasValue(member, m_column); };
        std::vector<uint32_t> rows;
        for (const uint32_t row : mergedRows) {
            if (!m_gold.mayHaveSeveralValues(row, m_column) || onlyRepeats(row) ||
                std::ranges::count_if(m_gold.membersOf(row), hasValue) < 2)
                continue;
            rows.push_back(row);
            for (const uint32_t member : m_gold.membersOf(row))
                if (hasValue(member))
                    m_wanted.set(member);
        }
        CUPEL_TRY(hashValues());
        m_found.revised.resize(1);
        for (const uint32_t row : rows) {
            compare(row);
            if (m_contenders.size() >= recordsPerRead)
                CUPEL_TRY(weighSuspects());
        }
        CUPEL_TRY(weighSuspects());
        return std::move(m_found);
    }

private:
    /// Whether the row's records are neighbours that each repeat the one before.
    bool onlyRepeats(uint32_t row) const
    {
        const auto [first, last] = std::ranges::minmax(m_gold.membersOf(row));
        const auto [table, record] = m_silver.records.find(last);
        const ColumnScanPtr& scan = m_silver.tables[table].columns[m_column];
        return scan && last - first <= record - scan->repeats.lastAbsentUpTo(record);
    }

    Status hashValues()
    {
        std::vector<int64_t> records;
        m_wanted.forEach([&](int64_t record) { records.push_back(record); });
        m_hashes = std::make_unique_for_overwrite<uint64_t[]>(records.empty() ? 0 : records.back() + 1);
        std::string spelling;
        for (size_t next = 0; next < records.size();) {
            CUPEL_TRY(m_job.failIfCancelled());
            CUPEL_TRY(
                m_silver.forEachValue(Rows(records).subspan(next, std::min(records.size() - next, recordsPerRead)),
                                      m_column, [&](const Value& value) {
                                          spelling.clear();
                                          value.appendComparable(spelling, m_silver.columns[m_column]->type);
                                          m_hashes[records[next++]] = hashText(spelling);
                                      }));
        }
        return {};
    }

    void compare(uint32_t row)
    {
        const uint64_t winner = m_hashes[m_gold.winnerOf(row, m_column)];
        const auto differs = [&](int64_t member) { return m_wanted.test(member) && m_hashes[member] != winner; };
        const int64_t beaten = std::ranges::count_if(m_gold.membersOf(row), differs);
        if (beaten == 0)
            return;
        m_found.overwritten += beaten;
        markRevised(row);
        if (const std::vector<int64_t> contenders = m_gold.contendersOf(row, m_column);
            std::ranges::any_of(contenders, differs)) {
            m_suspects.emplace_back(row, contenders.size());
            m_contenders.insert(m_contenders.end(), contenders.begin(), contenders.end());
        }
    }

    void markRevised(uint32_t row)
    {
        std::map<QString, int64_t> laterOf;
        for (const uint32_t member : m_gold.membersOf(row)) {
            if (!m_wanted.test(member))
                continue;
            int64_t& later = laterOf.try_emplace(m_silver.deliveryOfRecord(member).vendor, member).first->second;
            if (m_hashes[later] != m_hashes[member] &&
                m_silver.deliveryOfRecord(later).id != m_silver.deliveryOfRecord(member).id)
                m_found.revised.front().set(member);
            later = member;
        }
    }

    Status weighSuspects()
    {
        CUPEL_TRY(m_job.failIfCancelled());
        CUPEL_ASSIGN(const std::vector<HeldValue> values,
                     holdValues(m_silver, std::exchange(m_contenders, {}), m_column));
        std::span<const HeldValue> rest = values;
        for (const auto& [row, count] : std::exchange(m_suspects, {})) {
            if (const Disagreement level = openDisagreement(m_gold, row, m_column, rest.first(count));
                level != Disagreement::None)
                m_found.conflicts.push_back({row, m_column, level});
            rest = rest.subspan(count);
        }
        return {};
    }

    const Gold& m_gold;
    const Silver& m_silver;
    int m_column;
    const Job& m_job;
    Bitmap m_wanted;
    /// By record. Only those that are wanted are set, so that a few take little memory.
    std::unique_ptr<uint64_t[]> m_hashes;
    /// Rows whose contenders differ, each with how many of `m_contenders` are its own.
    std::vector<std::pair<uint32_t, size_t>> m_suspects;
    std::vector<int64_t> m_contenders;
    Overlaps m_found;
};

} // namespace

bool Overlaps::hasConflict(int64_t row, int column) const
{
    return std::ranges::binary_search(conflicts, std::pair(static_cast<uint32_t>(row), column), {},
                                      [](const Conflict& one) { return std::pair(one.row, one.column); });
}

Result<OverlapsPtr> findOverlaps(const Gold& gold, Job& job)
{
    const Silver& silver = gold.silver();
    std::vector<uint32_t> mergedRows;
    for (int64_t row = 0; silver.mergesByKey() && row < gold.rowCount() && gold.recordCount() > gold.rowCount(); ++row)
        if (gold.membersOf(row).size() > 1)
            mergedRows.push_back(row);

    auto all = std::make_shared<Overlaps>();
    all->revised.resize(silver.columns.size());
    std::mutex mutex;
    const size_t columns = mergedRows.empty() ? 0 : silver.columns.size();
    job.begin(static_cast<int64_t>(columns));
    CUPEL_TRY(parallelFor(columns, [&](size_t column) -> Status {
        job.advance(1);
        if (silver.columns[column]->isKey || !isInWideGold(*silver.columns[column]) ||
            gold.followsInputs(static_cast<int>(column)))
            return {};
        CUPEL_ASSIGN(Overlaps found, ColumnComparer(gold, static_cast<int>(column), job).run(mergedRows));
        const std::lock_guard lock(mutex);
        all->overwritten += found.overwritten;
        all->revised[column] = std::move(found.revised.front());
        const auto added = all->conflicts.insert(all->conflicts.end(), found.conflicts.begin(), found.conflicts.end());
        std::ranges::inplace_merge(all->conflicts, added);
        return {};
    }));
    return all;
}

Disagreement openDisagreement(const Gold& gold, int64_t row, int column, std::span<const HeldValue> contenders)
{
    const CanonicalColumn& definition = *gold.silver().columns[column];
    const Decision* pick = gold.pickOf(row, column);
    const auto wasSeen = [&](const HeldValue& value) { return pick->rivals.contains(value.identity(definition.type)); };
    return pick && std::ranges::all_of(contenders, wasSeen) ? Disagreement::None
                                                            : disagreementAmong(contenders, definition);
}

int64_t successorOf(const Gold& gold, int64_t row, int column, int64_t member)
{
    const QString& vendor = gold.silver().deliveryOfRecord(member).vendor;
    int64_t successor = -1;
    for (const uint32_t other : gold.membersOf(row)) {
        if (other == member)
            break;
        if (gold.hasValue(other, column) && gold.silver().deliveryOfRecord(other).vendor == vendor)
            successor = other;
    }
    return successor;
}

QString describeMerge(const Gold& gold, const Overlaps& overlaps)
{
    QString text = tr("%1 %2; %3")
                       .arg(counted(gold.recordCount(), tr("%1 record becomes"), tr("%1 records become")),
                            counted(gold.rowCount(), tr("%1 row"), tr("%1 rows")),
                            counted(overlaps.overwritten, tr("%1 value overwritten"), tr("%1 values overwritten")));
    if (!overlaps.conflicts.empty())
        text += "; " + counted(std::ssize(overlaps.conflicts), tr("%1 conflict"), tr("%1 conflicts"));
    return text;
}

} // namespace cupel
