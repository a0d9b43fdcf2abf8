// Which records make which row of gold. gold.cpp finds and reads their values.
#include "core/gold/gold.h"

#include "core/catalog/rows.h"

#include <numeric>

namespace cupel {
namespace {

template <class Visit>
void forEachPassing(const Silver& silver, int table, const Visit& visit)
{
    const SilverTable& state = silver.tables[table];
    const int64_t records = state.fate == Fate::InGold ? silver.bronze->table(table).recordCount : 0;
    for (int64_t record = 0; record < records; ++record)
        if (!state.stopped.test(record))
            visit(record);
}

} // namespace

void Gold::takeEachRecord()
{
    for (const int table : m_silver->scope)
        forEachPassing(*m_silver, table,
                       [&](int64_t record) { m_members.push_back(m_silver->records.start(table) + record); });
    m_starts.resize(m_members.size() + 1);
    std::iota(m_starts.begin(), m_starts.end(), 0);
}

std::optional<uint32_t> Gold::groupOf(int table, int64_t record) const
{
    const KeyScan* scan = (m_silver->tables[table].*m_grouping).get();
    return scan && !scan->unkeyed.test(record) ? std::optional(scan->keyIds[record]) : std::nullopt;
}

void Gold::group(KeyIndex& index)
{
    const Silver& silver = *m_silver;
    {
        const std::lock_guard lock(index.mutex);
        m_rowOfGroup.assign(index.keys.size(), noRow);
    }
    // Each run of a table's records that passed and share a row: its first number, its length, and the place that
    // holds its row.
    const auto forEachRun = [&](int table, int64_t first, int64_t end, const auto& visit) {
        const SilverTable& state = silver.tables[table];
        const KeyScan* scan = (state.*m_grouping).get();
        const int64_t start = silver.records.start(table);
        const bool isWhole = scan && !scan->unkeyed.any() && !state.stopped.any();
        for (int64_t record = first, next = 0; state.fate == Fate::InGold && record < end; record = next) {
            next = record + 1;
            while (isWhole && next < end && scan->keyIds[next] == scan->keyIds[record])
                ++next;
            if (!state.stopped.test(record))
                visit(start + record, next - record,
                      scan && !scan->unkeyed.test(record)
                          ? m_rowOfGroup[scan->keyIds[record]]
                          : m_rowOfUnkeyedRecord.try_emplace(start + record, noRow).first->second);
        }
    };
    const auto forEachOf = [&](const Scope& tables, const auto& visit) {
        for (const int table : tables)
            forEachRun(table, 0, silver.bronze->table(table).recordCount, visit);
    };

    // Rows in order of first appearance. If each has only its first member, that is all.
    m_members.reserve(silver.records.total());
    size_t members = 0;
    m_starts.clear();
    m_starts.reserve(m_rowOfGroup.size() + 1);
    forEachOf(silver.scope, [&](int64_t number, int64_t count, uint32_t& row) {
        if (row == noRow) {
            row = m_starts.size();
            m_starts.push_back(0);
            m_members.push_back(number);
        }
        m_starts[row] += count;
        members += count;
    });
    m_starts.push_back(0);
    if (m_members.size() == members)
        return std::iota(m_starts.begin(), m_starts.end(), 0);

    // A counting sort: each row's start first holds its end, and steps back as the weaker members are placed.
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_members.resize(members);
    const auto place = [&](int64_t number, int64_t count, uint32_t row) {
        m_starts[row] -= count;
        const std::span<uint32_t> places = std::span(m_members).subspan(m_starts[row], count);
        std::iota(places.rbegin(), places.rend(), number);
    };
    if (silver.datedPrecedence.empty())
        forEachOf(silver.precedence, place);
    else
        silver.forEachByPrecedence([&](int table, int64_t record) { forEachRun(table, record, record + 1, place); });
}

bool Gold::continues(const Gold& earlier) const
{
    const Silver& before = earlier.silver();
    const Silver& now = silver();
    const auto isUnchanged = [&](int table) {
        return table < std::ssize(now.tables) && &before.bronze->table(table) == &now.bronze->table(table) &&
               before.records.start(table) == now.records.start(table) &&
               before.tables[table].columns == now.tables[table].columns &&
               before.tables[table].fate == now.tables[table].fate &&
               toRow(before.deliveryOf(table)) == toRow(now.deliveryOf(table));
    };
    const auto startsWith = [](const std::vector<uint32_t>& all, const std::vector<uint32_t>& first) {
        return std::ranges::mismatch(first, all).in1 == first.end();
    };

    const auto choice = [](const auto& pick) { return std::pair(pick.first, pick.second.member); };
    const auto firstNewPick = m_picks.lower_bound({earlier.rowCount(), 0});
    return toRow(*before.settings) == toRow(*now.settings) && before.hasColumnsOf(now) &&
           std::ranges::all_of(before.scope, isUnchanged) && startsWith(m_starts, earlier.m_starts) &&
           startsWith(m_members, earlier.m_members) &&
           std::ranges::equal(earlier.m_picks.begin(), earlier.m_picks.end(), m_picks.begin(), firstNewPick, {}, choice,
                              choice);
}

std::optional<int64_t> Gold::rowOf(int table, int64_t record) const
{
    if (!m_silver->tables[table].passes(record) || m_silver->bronze->tables[table].entry->dataset != m_silver->dataset)
        return std::nullopt;
    const int64_t number = m_silver->records.start(table) + record;
    if (!m_grouping)
        return std::ranges::lower_bound(m_members, number) - m_members.begin();
    const std::optional<uint32_t> id = groupOf(table, record);
    return id ? m_rowOfGroup[*id] : m_rowOfUnkeyedRecord.at(number);
}

Result<int64_t> Gold::rowWithKey(const QStringList& parts) const
{
    const Silver& silver = *m_silver;
    if (silver.keyColumns.empty())
        return fail(tr("The dataset has no key."), tr("Give the number of the row instead (--row)."));
    if (parts.size() > std::ssize(silver.keyColumns))
        return fail(tr("That is more values than the key has parts."), tr("The key is: %1.").arg(silver.keyNames()));
    std::string key;
    for (int part = 0; part < std::ssize(silver.keyColumns); ++part) {
        const DataType type = silver.columns[silver.keyColumns[part]]->type;
        CUPEL_ASSIGN(const QString typed, typedValue(parts.value(part), type));
        appendKeyPart(key, {.text = typed.toStdString()}, type);
    }
    std::unique_lock lock(silver.keyIndex->mutex);
    const uint32_t id = silver.keyIndex->keys.find(key).value_or(noRow);
    lock.unlock();
    if (silver.mergesByKey() && id < m_rowOfGroup.size() && m_rowOfGroup[id] != noRow)
        return m_rowOfGroup[id];
    return searchFor(id, parts);
}

Result<int64_t> Gold::searchFor(uint32_t keyId, const QStringList& parts) const
{
    QStringList rows;
    for (int64_t row = 0; row < rowCount() && rows.size() < 5; ++row) {
        const Spans::Place place = m_silver->records.find(membersOf(row).front());
        if (const KeyScanPtr& keys = m_silver->tables[place.part].keys; keys && keys->keyIds[place.offset] == keyId)
            rows << QString::number(row + 1);
    }
    if (rows.size() == 1)
        return rows.front().toLongLong() - 1;
    if (!rows.isEmpty())
        return fail(tr("Several rows of gold have the key %1, such as rows %2.")
                        .arg(inQuotes(parts.join(", ")), rows.join(", ")),
                    tr("Give the number of the row instead (--row)."));
    return fail(tr("No row of gold has %1 for %2.").arg(inQuotes(parts.join(", ")), m_silver->keyNames()),
                tr("Check its spelling, and whether a finding quarantines its record."));
}

std::vector<uint32_t> Gold::rowsFrom(const Scope& scope) const
{
    Bitmap found;
    for (const int table : scope)
        forEachPassing(*m_silver, table, [&](int64_t record) { found.set(rowOf(table, record).value_or(0)); });
    std::vector<uint32_t> rows;
    found.forEach([&](int64_t row) { rows.push_back(row); });
    return rows;
}

} // namespace cupel
