#include "core/gold/versions.h"

#include "core/silver/listings/listings.h"

namespace cupel {

Versions::Versions(const Gold& gold) : Versions(gold, rowRange(0, gold.rowCount())) {}

Versions::Versions(const Gold& gold, Rows rows) : m_gold(gold), m_silver(gold.silver())
{
    for (int column = 0; m_silver.mergesByKey() && column < std::ssize(m_silver.columns); ++column)
        if (isInWideGold(*m_silver.columns[column]))
            m_mergedColumns.push_back(column);
    std::vector<int64_t> mergedRows;
    for (const int64_t row : rows) {
        if (gold.membersOf(row).size() > 1) {
            mergedRows.push_back(row);
            findBeaten(row);
        }
    }
    if (m_silver.mergesByKey() && !mergedRows.empty())
        linkVersions(mergedRows);
}

void Versions::findBeaten(int64_t row)
{
    std::vector<int64_t> winners{m_gold.membersOf(row).front()};
    for (const int column : m_mergedColumns)
        if (const int64_t winner = m_gold.winnerOf(row, column); winner != winners.front())
            winners.push_back(winner);
    std::ranges::sort(winners);
    for (const uint32_t member : m_gold.membersOf(row))
        if (!std::ranges::binary_search(winners, int64_t{member}))
            m_beaten.set(member);
}

void Versions::linkVersions(const std::vector<int64_t>& mergedRows)
{
    // A series is a vendor, with the result if the table is long. Each attribute of each table is given that of its
    // own.
    Interner series;
    std::vector<std::vector<uint32_t>> seriesOf(m_silver.tables.size());
    for (const int index : m_silver.scope) {
        const BronzeTable& table = m_silver.bronze->tables[index];
        for (const Attribute& attribute : table.table->attributes)
            seriesOf[index].push_back(
                series.intern((table.delivery->vendor + '\n' +
                               (attribute.kind == Attribute::Kind::Measured ? foldName(attribute.name) : QString()))
                                  .toStdString()));
    }

    m_earlier.resize(m_silver.records.total());
    m_later.resize(m_silver.records.total());
    std::vector<std::pair<int64_t, uint32_t>> lastOf(series.size(), {-1, 0});
    for (const int64_t row : mergedRows) {
        for (const uint32_t member : m_gold.membersOf(row)) {
            const Spans::Place place = m_silver.records.find(member);
            const std::vector<int>& results = m_silver.bronze->table(place.part).resultOf;
            auto& [lastRow, later] = lastOf[seriesOf[place.part][results.empty() ? 0 : results[place.offset]]];
            if (std::exchange(lastRow, row) == row) {
                m_later[member] = later + 1;
                m_earlier[later] = member + 1;
            }
            later = member;
        }
    }
}

Fate Versions::fateOf(int64_t number) const
{
    if (m_beaten.test(number))
        return m_silver.mergesByKey() ? Fate::Superseded : Fate::Duplicate;
    const Spans::Place place = m_silver.records.find(number);
    return m_silver.tables[place.part].fateOf(place.offset);
}

std::map<Fate, int64_t> Versions::countFates(const Scope& scope) const
{
    std::map<Fate, int64_t> counts;
    for (const int table : scope)
        for (int64_t number = m_silver.records.start(table); number < m_silver.records.start(table + 1); ++number)
            ++counts[fateOf(number)];
    return counts;
}

QString describeFates(const std::map<Fate, int64_t>& counts)
{
    int64_t total = 0;
    QStringList parts;
    for (const auto& [fate, count] : counts) {
        total += count;
        parts << grouped(count) + ' ' + nameOf(fate).replace('_', ' ');
    }
    return counted(total, tr("%1 record"), tr("%1 records")) + (parts.isEmpty() ? "" : ": ") + parts.join(", ");
}

} // namespace cupel
