#include "core/silver/fates.h"

#include "core/silver/findings/finding_groups.h"

#include <numeric>
#include <unordered_map>

namespace cupel {
namespace {

int priorityOf(const Silver& silver, int table)
{
    return silver.bronze->catalog->vendorNamed(silver.deliveryOf(table).vendor)->priority;
}

void rank(Silver& silver)
{
    std::vector<std::tuple<int, QString, int>> ranks;
    for (const int table : silver.scope)
        ranks.emplace_back(priorityOf(silver, table), silver.deliveryOf(table).receivedAt, table);
    std::ranges::sort(ranks);
    for (const auto& one : ranks)
        silver.precedence.push_back(std::get<2>(one));

    const int dateColumn = silver.columnIndex(silver.settings->reportDateColumn);
    if (dateColumn < 0)
        return;
    struct Dated {
        int priority;
        uint32_t number;
        uint64_t moment;
    };
    std::vector<Dated> records;
    for (const auto& [priority, receivedAt, table] : ranks) {
        const ColumnScanPtr& dates = silver.tables[table].columns[dateColumn];
        const uint64_t received = momentOf(receivedAt.toStdString());
        for (int64_t record = 0; record < silver.bronze->table(table).recordCount; ++record)
            records.push_back({priority, static_cast<uint32_t>(silver.records.start(table) + record),
                               dates && dates->moments[record] != 0 ? dates->moments[record] : received});
    }
    std::ranges::stable_sort(records, {}, [](const Dated& one) { return std::pair(one.priority, one.moment); });
    for (const Dated& one : records)
        silver.datedPrecedence.push_back(one.number);
}

/// Returns the records that the vendor flags as deleted.
Bitmap leaveOut(SilverTable& state, const BronzeTable& table)
{
    if (!table.isCurrent()) {
        state.fate = table.delivery->withdrawnAt.isEmpty() ? Fate::Replaced : Fate::Withdrawn;
        return {};
    }
    for (const AppliedFilter& applied : state.filters)
        if (applied.scan)
            (applied.filter->action == FilterAction::Delete ? state.deleted : state.filtered) |= applied.scan->caught;
    Bitmap flagged = state.deleted - state.filtered;
    for (const Anchored& anchored : state.overlay.anchored) {
        if (anchored.decision->kind == DecisionKind::Deletion && anchored.record >= 0) {
            state.deleted.set(anchored.record);
            Bitmap own;
            own.set(anchored.record);
            flagged -= own;
        }
    }
    return flagged;
}

/// A record that its vendor flags as deleted takes with it the vendor's earlier records of that key: in a long
/// table, those of that result.
void deleteEarlierVersions(Silver& silver, const std::map<int, Bitmap>& flagged)
{
    std::map<std::tuple<uint32_t, QString, QString>, std::vector<Spans::Place>> versions;
    Bitmap keys;
    for (const auto& entry : flagged)
        entry.second.forEach([&](int64_t record) { keys.set(silver.tables[entry.first].keys->keyIds[record]); });
    silver.forEachByPrecedence([&](int table, int64_t record) {
        const SilverTable& state = silver.tables[table];
        if (!state.keys || !state.isCurrent() || state.keys->unkeyed.test(record) ||
            !keys.test(state.keys->keyIds[record]))
            return;
        const Table& cells = silver.bronze->table(table);
        const QString result =
            cells.resultOf.empty() ? QString() : foldName(cells.attributes[cells.resultOf[record]].name);
        std::vector<Spans::Place>& earlier =
            versions[{state.keys->keyIds[record], silver.deliveryOf(table).vendor, result}];
        earlier.push_back({table, record});
        if (const auto own = flagged.find(table); own == flagged.end() || !own->second.test(record))
            return;
        for (const Spans::Place& place : std::exchange(earlier, {})) {
            silver.tables[place.part].deleted.set(place.offset);
            silver.tables[place.part].deletedAt[place.offset] = silver.deliveryOf(table).receivedAt;
        }
    });
}

/// Marks the records whose value of a unique column would be in more than one row. Returns whether any is new.
bool markRepeats(Silver& silver, int column)
{
    // A row is known by its key, or past all keys by the number of its only record.
    std::unordered_map<uint64_t, Spans::Place> winners;
    const bool dropsIdentical = silver.settings->duplicates == Duplicates::DropIdentical;
    silver.forEachByPrecedence([&](int table, int64_t record) {
        const SilverTable& state = silver.tables[table];
        const ColumnScanPtr& scan = state.columns[column];
        if (!state.passes(record) || !scan || !scan->present.test(record))
            return;
        const KeyScan* keys = dropsIdentical         ? state.identities.get()
                              : silver.mergesByKey() ? state.keys.get()
                                                     : nullptr;
        const uint64_t row = keys && !keys->unkeyed.test(record)
                                 ? keys->keyIds[record]
                                 : (uint64_t{1} << 32) + silver.records.start(table) + record;
        if (!scan->defaulted.test(record) || !winners.contains(row))
            winners[row] = {table, record};
    });
    const auto hashOf = [&](const Spans::Place& place) {
        return silver.tables[place.part].columns[column]->hashes[place.offset];
    };
    std::unordered_map<uint64_t, int> rowsWith;
    for (const auto& winner : winners)
        ++rowsWith[hashOf(winner.second)];
    bool isAnyNew = false;
    for (const auto& [row, place] : winners) {
        if (rowsWith[hashOf(place)] > 1) {
            Bitmap& repeated = silver.tables[place.part].repeated[column];
            isAnyNew |= !repeated.test(place.offset);
            repeated.set(place.offset);
        }
    }
    return isAnyNew;
}

} // namespace

void settleFates(Silver& silver)
{
    rank(silver);
    std::map<int, Bitmap> flagged;
    for (const int table : silver.scope)
        if (Bitmap records = leaveOut(silver.tables[table], silver.bronze->tables[table]);
            records.any() && silver.tables[table].keys)
            flagged[table] = silver.tables[table].flagged = std::move(records);
    if (!flagged.empty() && silver.mergesByKey())
        deleteEarlierVersions(silver, flagged);
    for (const int table : silver.scope)
        silver.tables[table].filtered -= silver.tables[table].deleted;

    // To quarantine a repeat may bring back an earlier version, which may be a repeat in its turn.
    for (bool isSettled = false; !isSettled;) {
        groupFindings(silver);
        isSettled = true;
        for (const Rule& rule : silver.bronze->catalog->all<Rule>())
            if (const int column = silver.columnIndex(rule.columnId);
                kindOf(rule) && kindOf(rule)->target == RuleKind::Target::AllValues && rule.dataset == silver.dataset &&
                column >= 0)
                isSettled = !markRepeats(silver, column) && isSettled;
    }
}

} // namespace cupel
