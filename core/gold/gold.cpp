#include "core/gold/gold.h"

#include "core/gold/non_detects.h"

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

/// A cell for each member, as `append` writes its value; an empty one for -1.
template <class Append>
Result<TextColumn> readValues(const Silver& silver, Rows members, int column, const Append& append)
{
    std::vector<int64_t> present;
    std::ranges::copy_if(members, std::back_inserter(present), [](int64_t member) { return member >= 0; });
    CUPEL_ASSIGN(TextColumn values, readAscending(present, [&](Rows records) -> Result<TextColumn> {
                     TextColumn cells;
                     CUPEL_TRY(silver.forEachValue(records, column, [&](const Value& value) { append(cells, value); }));
                     return cells;
                 }));
    if (present.size() == members.size())
        return values;
    TextColumn cells;
    size_t next = 0;
    for (const int64_t member : members)
        cells.append(member < 0 ? CellText() : values.cell(next++));
    return cells;
}

} // namespace

Gold::Gold(SilverPtr silver) : m_silver(std::move(silver))
{
    if (m_silver->mergesByKey()) {
        m_grouping = &SilverTable::keys;
        group(*m_silver->keyIndex);
        takePicks();
    } else if (m_silver->identityIndex) {
        m_grouping = &SilverTable::identities;
        group(*m_silver->identityIndex);
        // Of identical records, the first to be ingested stays.
        for (int64_t row = 0; row < rowCount(); ++row)
            std::sort(m_members.begin() + m_starts[row], m_members.begin() + m_starts[row + 1]);
    } else {
        takeEachRecord();
    }
}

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
    const auto rowFor = [&](int table, int64_t record) -> uint32_t& {
        const std::optional<uint32_t> id = groupOf(table, record);
        return id ? m_rowOfGroup[*id]
                  : m_rowOfLoner.try_emplace(silver.records.start(table) + record, noRow).first->second;
    };
    // A counting sort: each row's start first holds its end, and steps back as the weaker members are placed.
    m_starts.clear();
    for (const int table : silver.scope) {
        forEachPassing(silver, table, [&](int64_t record) {
            uint32_t& row = rowFor(table, record);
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
    silver.forEachByPrecedence([&](int table, int64_t record) {
        if (silver.tables[table].passes(record))
            m_members[--m_starts[rowFor(table, record)]] = silver.records.start(table) + record;
    });
}

void Gold::takePicks()
{
    for (const int table : m_silver->scope) {
        for (const Anchored& one : m_silver->tables[table].overlay.anchored) {
            const int column = m_silver->columnIndex(one.decision->columnId);
            const std::optional<int64_t> row = one.decision->kind == Decision::pick && one.record >= 0 && column >= 0
                                                   ? rowOf(table, one.record)
                                                   : std::nullopt;
            if (!row)
                continue;
            const int64_t member = m_silver->records.start(table) + one.record;
            const Decision* other = pickOf(*row, column);
            if (std::ranges::count(contendersOf(*row, column), member) > 0 && (!other || other->id < one.decision->id))
                m_picks[{*row, column}] = {member, one.decision};
        }
    }
}

bool Gold::hasValue(int64_t member, int column) const
{
    const Spans::Place place = m_silver->records.find(member);
    const ColumnScanPtr& scan = m_silver->tables[place.part].columns[column];
    return scan && scan->present.test(place.offset) && !scan->defaulted.test(place.offset);
}

int64_t Gold::winnerOf(int64_t row, int column) const
{
    if (const auto pick = m_picks.find({row, column}); pick != m_picks.end())
        return pick->second.member;
    int64_t withDefault = -1;
    for (const uint32_t member : membersOf(row)) {
        const Spans::Place place = m_silver->records.find(member);
        const ColumnScan* scan = m_silver->tables[place.part].columns[column].get();
        if (!scan || !scan->present.test(place.offset))
            continue;
        if (!scan->defaulted.test(place.offset))
            return member;
        if (withDefault < 0)
            withDefault = member;
    }
    return withDefault;
}

std::vector<int64_t> Gold::contendersOf(int64_t row, int column) const
{
    using Version = std::pair<const Delivery*, uint64_t>;
    std::vector<int64_t> contenders;
    std::vector<Version> latest;
    for (const uint32_t member : membersOf(row)) {
        if (!hasValue(member, column))
            continue;
        const Spans::Place place = m_silver->records.find(member);
        const Version version(m_silver->bronze->tables[place.part].delivery,
                              m_silver->reportDateOf(place.part, place.offset));
        auto ofVendor =
            std::ranges::find(latest, version.first->vendor, [](const Version& one) { return one.first->vendor; });
        if (ofVendor == latest.end())
            ofVendor = latest.insert(ofVendor, version);
        if (*ofVendor == version)
            contenders.push_back(member);
    }
    if (const auto pick = m_picks.find({row, column}); pick != m_picks.end()) {
        const auto picked = std::ranges::find(contenders, pick->second.member);
        std::rotate(contenders.begin(), picked, picked + 1);
    }
    return contenders;
}

const Decision* Gold::pickOf(int64_t row, int column) const
{
    const auto pick = m_picks.find({row, column});
    return pick == m_picks.end() ? nullptr : pick->second.decision;
}

std::optional<int64_t> Gold::rowOf(int table, int64_t record) const
{
    if (!m_silver->tables[table].passes(record) || m_silver->bronze->tables[table].entry->dataset != m_silver->dataset)
        return std::nullopt;
    const int64_t number = m_silver->records.start(table) + record;
    if (!m_grouping)
        return std::ranges::lower_bound(m_members, number) - m_members.begin();
    const std::optional<uint32_t> id = groupOf(table, record);
    return id ? m_rowOfGroup[*id] : m_rowOfLoner.at(number);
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

std::vector<int64_t> Gold::winnersOf(Rows rows, int column) const
{
    std::vector<int64_t> winners(rows.size());
    std::ranges::transform(rows, winners.begin(), [&](int64_t row) { return winnerOf(row, column); });
    return winners;
}

Result<TextColumn> Gold::read(Rows rows, int column) const
{
    const NonDetects shown(*m_silver->columns[column]);
    return readValues(*m_silver, winnersOf(rows, column), column,
                      [&](TextColumn& cells, const Value& value) { shown.append(cells, value); });
}

Result<TextColumn> Gold::readReported(Rows rows, int column) const
{
    const DataType type = m_silver->columns[column]->type;
    return readValues(*m_silver, winnersOf(rows, column), column,
                      [&](TextColumn& cells, const Value& value) { appendReported(cells, value, type); });
}

Result<TextColumn> Gold::readMembers(Rows members, int column, ValuePart part) const
{
    const bool isNumber = isNumeric(m_silver->columns[column]->type) && part != ValuePart::Qualifier;
    return readValues(*m_silver, members, column, [&](TextColumn& cells, const Value& value) {
        cells.append({value.part(part), isNumber});
    });
}

} // namespace cupel
