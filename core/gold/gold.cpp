#include "core/gold/gold.h"

#include "core/catalog/rows.h"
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

/// `read` gets ascending members. The cell for -1 is empty.
Result<TextColumn> readInOrder(Rows members, const std::function<Result<TextColumn>(Rows)>& read)
{
    return readAscending(members, [&](Rows ascending) -> Result<TextColumn> {
        const size_t absent = std::ranges::lower_bound(ascending, 0) - ascending.begin();
        CUPEL_ASSIGN(TextColumn values, read(ascending.subspan(absent)));
        if (absent == 0)
            return values;
        TextColumn cells;
        cells.padTo(absent);
        for (size_t i = 0; i < values.size(); ++i)
            cells.append(values.cell(i));
        return cells;
    });
}

} // namespace

Gold::Gold(SilverPtr silver) : m_silver(std::move(silver)), m_inputs(m_silver->columns.size())
{
    for (const auto& [column, formula] : m_silver->computed) {
        for (const int input : m_silver->columns[column]->isKey ? std::vector<int>() : formula.columns())
            std::ranges::copy(followsInputs(input) ? m_inputs[input] : std::vector{input},
                              std::back_inserter(m_inputs[column]));
        std::ranges::sort(m_inputs[column]);
        m_inputs[column].erase(std::ranges::unique(m_inputs[column]).begin(), m_inputs[column].end());
    }

    if (m_silver->mergesByKey()) {
        m_grouping = &SilverTable::keys;
        group(*m_silver->keyIndex);
        constexpr int64_t manyMembers = 6;
        constexpr int64_t mostHoldersPerRecord = 16;
        if (recordCount() >= manyMembers * rowCount() &&
            rowCount() * std::ssize(m_inputs) <= mostHoldersPerRecord * recordCount())
            m_holders = std::vector<Holders>(m_inputs.size());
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

void Gold::takePicks()
{
    for (const int table : m_silver->scope) {
        for (const Anchored& one : m_silver->tables[table].overlay.anchored) {
            const int column = m_silver->columnIndex(one.decision->columnId);
            const std::optional<int64_t> row =
                one.decision->kind == DecisionKind::Pick && one.record >= 0 && column >= 0 ? rowOf(table, one.record)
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
    const int64_t giver = followsInputs(column) ? giverOf(row, column) : -1;
    if (giver < 0)
        return giver == severalGivers ? -1 : strongestOf(row, column);
    const auto [table, record] = m_silver->records.find(giver);
    return m_silver->tables[table].columns[column]->present.test(record) ? giver : -1;
}

std::vector<uint32_t> Gold::findHolders(int column) const
{
    int64_t values = 0;
    for (const int table : m_silver->scope) {
        const ColumnScanPtr& scan = m_silver->tables[table].columns[column];
        const std::vector<uint32_t>* own =
            scan && scan->plan.hasOnlyOneSource()
                ? m_silver->bronze->table(table).recordsWithCell(scan->plan.sources.front().cell.attribute)
                : nullptr;
        values += own ? std::ssize(*own) : scan ? scan->present.count() : 0;
    }
    if (values * 2 > recordCount())
        return {};
    constexpr uint32_t none = 1;
    std::vector<uint32_t> holders(rowCount(), none);
    for (const int table : m_silver->scope) {
        const SilverTable& state = m_silver->tables[table];
        if (!state.columns[column])
            continue;
        state.columns[column]->present.forEach([&](int64_t record) {
            if (!state.passes(record))
                return;
            const int64_t number = m_silver->records.start(table) + record;
            const std::optional<uint32_t> id = groupOf(table, record);
            uint32_t& holder = holders[id ? m_rowOfGroup[*id] : m_rowOfUnkeyedRecord.at(number)];
            holder = static_cast<uint32_t>((holder == none ? number : severalGivers) + 2);
        });
    }
    return holders;
}

int64_t Gold::onlyHolderOf(int64_t row, int column) const
{
    if (m_holders.empty())
        return severalGivers;
    Holders& holders = m_holders[column];
    if (const int64_t size = std::ssize(membersOf(row)); holders.searched + size < rowCount() / 8) {
        holders.searched += size;
        return severalGivers;
    }
    std::call_once(holders.once, [&] { holders.ofRow = findHolders(column); });
    return holders.ofRow.empty() ? severalGivers : int64_t{holders.ofRow[row]} - 2;
}

int64_t Gold::strongestOf(int64_t row, int column) const
{
    if (const int64_t holder = onlyHolderOf(row, column); holder != severalGivers)
        return holder;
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
    if (followsInputs(column))
        return {};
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
    const auto pointee = [](const CanonicalColumn* column) -> const CanonicalColumn& { return *column; };
    const auto choice = [](const auto& pick) { return std::pair(pick.first, pick.second.member); };
    const auto firstNewPick = m_picks.lower_bound({earlier.rowCount(), 0});
    return toRow(*before.settings) == toRow(*now.settings) &&
           std::ranges::equal(before.columns, now.columns, {}, pointee, pointee) &&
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

std::vector<int64_t> Gold::winnersOf(Rows rows, int column) const
{
    std::vector<int64_t> winners(rows.size());
    std::ranges::transform(rows, winners.begin(), [&](int64_t row) { return winnerOf(row, column); });
    return winners;
}

std::vector<int64_t> Gold::membersFor(Rows rows, int column) const
{
    std::vector<int64_t> members(rows.size());
    for (size_t i = 0; i < rows.size(); ++i) {
        const uint32_t first = m_starts[rows[i]];
        members[i] = m_starts[rows[i] + 1] == first + 1 ? m_members[first]
                     : followsInputs(column)            ? winnerOf(rows[i], column)
                                                        : memberFor(rows[i], column);
    }
    return members;
}

Result<TextColumn> Gold::read(Rows rows, int column) const
{
    const Append append = [&](TextColumn& cells, const Value& value) {
        appendShown(cells, value, *m_silver->columns[column]);
    };
    return withWholeRows(
        readInOrder(membersFor(rows, column), [&](Rows records) { return m_silver->read(records, column, append); }),
        rows, column, append);
}

Result<TextColumn> Gold::readReported(Rows rows, int column) const
{
    return withWholeRows(
        readInOrder(membersFor(rows, column), [&](Rows records) { return m_silver->read(records, column); }), rows,
        column,
        [&](TextColumn& cells, const Value& value) { appendReported(cells, value, m_silver->columns[column]->type); });
}

Result<TextColumn> Gold::read(Rows rows, int column, ValuePart part) const
{
    const bool isNumber = isNumeric(m_silver->columns[column]->type) && part != ValuePart::Qualifier;
    return withWholeRows(readMembers(membersFor(rows, column), column, part), rows, column,
                         [&](TextColumn& cells, const Value& value) {
                             cells.append({value.part(part), isNumber});
                         });
}

Result<TextColumn> Gold::readMembers(Rows members, int column, ValuePart part) const
{
    const bool isNumber = isNumeric(m_silver->columns[column]->type) && part != ValuePart::Qualifier;
    const auto append = [&](TextColumn& cells, const Value& value) { cells.append({value.part(part), isNumber}); };
    return readInOrder(members, [&](Rows records) -> Result<TextColumn> {
        if (part == ValuePart::Measurement)
            return m_silver->read(records, column, append);
        TextColumn cells;
        CUPEL_TRY(m_silver->forEachValue(records, column, [&](const Value& value) { append(cells, value); }));
        return cells;
    });
}

} // namespace cupel
