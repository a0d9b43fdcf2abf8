#include "core/gold/gold.h"

#include "core/gold/non_detects.h"

namespace cupel {
namespace {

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
