#include "core/gold/gold.h"

#include "core/base/text.h"

#include <numeric>

namespace cupel {
namespace {

template <class Visit>
void forEachPassing(const Silver& silver, int table, const Visit& visit)
{
    const SilverTable& state = silver.tables[table];
    const int64_t records = state.isMapped && !state.isHeld ? silver.bronze->table(table).recordCount : 0;
    for (int64_t record = 0; record < records; ++record)
        if (!state.fatal.test(record))
            visit(record);
}

/// From the weakest to the strongest: by priority, then time received, then order of ingest.
Scope byPrecedence(const Silver& silver)
{
    std::vector<std::tuple<int, QString, int>> ranks;
    for (const int table : silver.scope) {
        const Delivery& delivery = *silver.bronze->tables[table].delivery;
        ranks.emplace_back(silver.bronze->catalog->vendorNamed(delivery.vendor)->priority, delivery.receivedAt, table);
    }
    std::ranges::sort(ranks);
    Scope order;
    for (const auto& rank : ranks)
        order.push_back(std::get<2>(rank));
    return order;
}

} // namespace

Gold::Gold(SilverPtr silver) : m_silver(std::move(silver))
{
    if (m_silver->keyColumns.empty())
        takeEachRecord();
    else
        groupByKey();
}

void Gold::takeEachRecord()
{
    for (const int table : m_silver->scope)
        forEachPassing(*m_silver, table,
                       [&](int64_t record) { m_members.push_back(m_silver->records.start(table) + record); });
    m_starts.resize(m_members.size() + 1);
    std::iota(m_starts.begin(), m_starts.end(), 0);
}

void Gold::groupByKey()
{
    const Silver& silver = *m_silver;
    {
        const std::lock_guard lock(silver.keyIndex->mutex);
        m_rowOfKey.assign(silver.keyIndex->keys.size(), noRow);
    }
    // A counting sort: each row's start first holds its end, and steps back as the weaker members are placed.
    m_starts.clear();
    for (const int table : silver.scope) {
        forEachPassing(silver, table, [&](int64_t record) {
            uint32_t& row = m_rowOfKey[silver.tables[table].keys->keyIds[record]];
            if (row == noRow) {
                row = m_starts.size();
                m_starts.push_back(0);
            }
            ++m_starts[row];
        });
    }
    m_starts.push_back(0);
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_members.resize(m_starts.back());
    for (const int table : byPrecedence(silver))
        forEachPassing(silver, table, [&](int64_t record) {
            m_members[--m_starts[m_rowOfKey[silver.tables[table].keys->keyIds[record]]]] =
                silver.records.start(table) + record;
        });
}

bool Gold::hasValue(int64_t member, int column) const
{
    const Spans::Place place = m_silver->records.find(member);
    const ColumnScanPtr& scan = m_silver->tables[place.part].columns[column];
    return scan && scan->present.test(place.offset);
}

int64_t Gold::winnerOf(int64_t row, int column) const
{
    for (const uint32_t member : membersOf(row))
        if (hasValue(member, column))
            return member;
    return -1;
}

std::optional<int64_t> Gold::rowOf(int table, int64_t record) const
{
    const SilverTable& state = m_silver->tables[table];
    if (!state.passes(record))
        return std::nullopt;
    if (state.keys)
        return m_rowOfKey[state.keys->keyIds[record]];
    return std::ranges::lower_bound(m_members, m_silver->records.start(table) + record) - m_members.begin();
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
    const std::lock_guard lock(silver.keyIndex->mutex);
    const std::optional<uint32_t> id = silver.keyIndex->keys.find(key);
    if (id && *id < m_rowOfKey.size() && m_rowOfKey[*id] != noRow)
        return m_rowOfKey[*id];
    return fail(tr("No row of gold has %1 for %2.").arg(inQuotes(parts.join(", ")), silver.keyNames()),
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

Result<TextColumn> Gold::read(Rows rows, int column) const
{
    std::vector<int64_t> winners;
    std::vector<size_t> places;
    for (size_t i = 0; i < rows.size(); ++i) {
        if (const int64_t winner = winnerOf(rows[i], column); winner >= 0) {
            winners.push_back(winner);
            places.push_back(i);
        }
    }
    CUPEL_ASSIGN(TextColumn values,
                 readAscending(winners, [&](Rows records) { return m_silver->read(records, column); }));
    if (winners.size() == rows.size())
        return values;
    TextColumn cells;
    for (size_t i = 0; i < places.size(); ++i) {
        cells.padTo(places[i]);
        cells.append(values.cell(i));
    }
    cells.padTo(rows.size());
    return cells;
}

} // namespace cupel
