#include "core/advise/steps/step_finders.h"
#include "core/catalog/categories.h"
#include "core/commands/validation.h"
#include "core/read/layout/fields.h"

namespace cupel {
namespace {

constexpr size_t mostKeyParts = 4;

struct FoundKey {
    std::vector<int> parts;
    /// How many records would still be a second one for their result.
    int64_t repeats = 0;
};

/// Finds the fewest attributes that, with the key so far, leave no two records of a table for one result.
class KeySearch {
public:
    KeySearch(const StepFinding& finding, int table, const RecordSample& sample) : m_sample(sample)
    {
        const Silver& silver = *finding.silver;
        const SilverTable& state = silver.tables[table];
        const Table& cells = finding.bronze.table(table);
        for (int64_t record = 0; record < sample.size; ++record) {
            if (silver.roleOf(table, record) != Role::Sample || state.filtered.test(record) ||
                state.deleted.test(record))
                continue;
            m_records.push_back(record);
            m_groups.push_back(uint64_t{state.keys ? state.keys->keyIds[record] : 0} << 32 |
                               static_cast<uint32_t>(cells.resultOf.empty() ? 0 : cells.resultOf[record]));
        }
        for (const int slot : slotsNamed(cells.slotNames(), "names of samples")) {
            const auto isUnfit = [&](const Mapping* mapping) {
                const int column = silver.columnIndex(mapping->columnId);
                return column < 0 || silver.columns[column]->isKey || !describesSample(*silver.columns[column]);
            };
            if (!cells.attributes[slot].servesLayout && cells.attributes[slot].filled > 0 &&
                std::ranges::none_of(state.mappings[slot], isUnfit))
                m_candidates.push_back(slot);
        }
    }

    /// Without parts if there are none. A first key may leave a few repeats, such as results that were run again.
    FoundKey run(bool hasKey) const
    {
        std::vector<int> chosen;
        int64_t left = collisionsWith(chosen);
        // A key starts with what names the sample, even if this file has only one.
        for (const int slot : m_candidates) {
            chosen.push_back(slot);
            const int64_t now = collisionsWith(chosen);
            if (now == left && (hasKey || chosen.size() > 1))
                chosen.pop_back();
            left = now;
            if (left == 0 || chosen.size() == mostKeyParts)
                break;
        }
        constexpr int64_t recordsPerRepeat = 4;
        return left == 0 || (!hasKey && left * recordsPerRepeat <= std::ssize(m_records)) ? FoundKey{chosen, left}
                                                                                          : FoundKey();
    }

private:
    int64_t collisionsWith(const std::vector<int>& parts) const
    {
        std::set<std::vector<uint64_t>> seen;
        for (size_t i = 0; i < m_records.size(); ++i) {
            std::vector<uint64_t> key{m_groups[i]};
            for (const int slot : parts)
                key.push_back(m_sample.cells[slot][m_records[i]]);
            seen.insert(std::move(key));
        }
        return std::ssize(m_records) - std::ssize(seen);
    }

    const RecordSample& m_sample;
    std::vector<int64_t> m_records;
    /// For each of those, its key so far and its result.
    std::vector<uint64_t> m_groups;
    std::vector<int> m_candidates;
};

/// Payments and the like need no key.
bool isOfSamples(const Silver& silver, int index)
{
    const Table& table = silver.bronze->table(index);
    return table.layout.longForm.isSet() ||
           std::ranges::any_of(slotsNamed(table.slotNames(), "names of ids of samples"),
                               [&](int slot) { return silver.tables[index].feedsColumn(slot); });
}

/// The parts of the key that the table does not give.
std::vector<const CanonicalColumn*> lackingParts(const Silver& silver, int table)
{
    std::vector<const CanonicalColumn*> parts;
    for (const int column : silver.keyColumns)
        if (!silver.tables[table].columns[column])
            parts.push_back(silver.columns[column]);
    return parts;
}

/// Whether another step offers one of the vendor's attributes for one of these columns.
bool isAnySuggested(const std::vector<const CanonicalColumn*>& columns, const QString& vendor,
                    const std::vector<Suggestion>& suggestions)
{
    return std::ranges::any_of(suggestions, [&](const Suggestion& one) {
        const Candidate& first = one.candidates.front();
        return one.from.vendor == vendor && first.score >= plausibleScore &&
               std::ranges::count(columns, first.columnId, &CanonicalColumn::columnId) > 0;
    });
}

/// The column that other tables have for the same thing. A key in a new one would leave them without.
const CanonicalColumn* columnToShare(const Silver& silver, const BoardEntry& entry,
                                     const std::vector<Suggestion>& suggestions)
{
    constexpr double leastLikely = 0.35;
    if (!entry.columns.empty())
        return silver.columns[entry.columns.front()];
    for (const Suggestion& suggestion : suggestions) {
        const Candidate& first = suggestion.candidates.front();
        const int column = silver.columnIndex(first.columnId);
        if (suggestion.from.vendor == entry.ref.vendor && suggestion.from.attribute == entry.ref.attribute &&
            first.score >= leastLikely && !isMeasurement(*silver.columns[column]) &&
            !isDetail(*silver.columns[column]) && !silver.tables[entry.occurrences.front().table].columns[column])
            return silver.columns[column];
    }
    return nullptr;
}

Status proposeKey(StepFinding& finding, const Scope& feed, int table, const FoundKey& key,
                  const std::vector<Suggestion>& suggestions)
{
    const Silver& silver = *finding.silver;
    std::vector<std::pair<AttributeRef, CanonicalColumn>> columns;
    std::vector<const CanonicalColumn*> lacking = lackingParts(silver, table);
    QStringList names;
    for (const BoardEntry& entry : boardEntries(silver, {table})) {
        if (std::ranges::count(key.parts, entry.occurrences.front().attribute) == 0)
            continue;
        CUPEL_ASSIGN(const CanonicalColumn own, newColumnFor(finding.bronze, entry));
        const CanonicalColumn* known = columnToShare(silver, entry, suggestions);
        if (const auto part = std::ranges::find(lacking, hasDate(own.type),
                                                [](const CanonicalColumn* one) { return hasDate(one->type); });
            part != lacking.end() && entry.columns.empty()) {
            known = *part;
            lacking.erase(part);
        }
        CanonicalColumn column = known ? *known : own;
        if (column.id == 0 && isMeasurement(column))
            column.category.clear();
        column.isKey = true;
        columns.emplace_back(entry.ref, column);
        names << (known && entry.columns.empty() && foldName(known->name) != foldName(entry.ref.attribute)
                      ? tr("%1 (as %2)").arg(entry.ref.attribute, known->name)
                      : entry.ref.attribute);
    }
    NextStep step = finding.stepAbout(StepKind::Key, feed, names.join('\n'));
    step.summary = key.repeats > 0
                       ? tr("Gold needs to know which results are of one sample. %1 would do, and leave %2 to settle.")
                             .arg(names.join(" + "), counted(key.repeats, tr("%1 repeat"), tr("%1 repeats")))
                   : silver.keyColumns.empty()
                       ? tr("Gold needs to know which results are of one sample. %1 would leave no conflicts.")
                             .arg(names.join(" + "))
                       : tr("Several records have one key and different values. With %1 in the key, none would.")
                             .arg(names.join(" + "));
    step.answers = {
        {silver.keyColumns.empty() ? tr("Make it the key") : tr("Add to the key"), [columns](Edit& edit) -> Status {
             for (auto [from, column] : columns) {
                 while (column.id == 0 && edit.catalog().columnCalled(from.dataset, column.name))
                     column.name += "_key";
                 CUPEL_ASSIGN(const QString id, saveColumn(edit, column));
                 CUPEL_TRY(mappingsOf(edit.catalog(), from).empty() ? mapAttribute(edit, from, id) : Status());
             }
             edit.setName(tr("Change the key"));
             return {};
         }}};
    finding.add(std::move(step));
    return {};
}

} // namespace

Status findKeys(StepFinding& finding, const std::vector<Suggestion>& suggestions)
{
    const Silver& silver = *finding.silver;
    // A long table cannot reach gold without its key, so it has the first say.
    std::vector<Scope> feeds = finding.feeds();
    std::ranges::stable_partition(
        feeds, [&](const Scope& feed) { return finding.bronze.table(feed.front()).layout.longForm.isSet(); });
    for (const Scope& feed : feeds) {
        const int table = std::ranges::max(feed, {}, [&](int one) { return finding.bronze.table(one).recordCount; });
        CUPEL_ASSIGN(const bool collides, finding.hasCollisions(table));
        // Duplicates and blanks collide until they are set apart.
        const bool waits = std::ranges::any_of(finding.steps, [&](const NextStep& step) {
            return step.kind == StepKind::Roles && step.vendor == silver.deliveryOf(table).vendor;
        });
        const std::vector<const CanonicalColumn*> lacking = lackingParts(silver, table);
        const bool lacksPart =
            !lacking.empty() && !isAnySuggested(lacking, silver.deliveryOf(table).vendor, suggestions);
        if (waits || !(collides || lacksPart || (silver.keyColumns.empty() && isOfSamples(silver, table))))
            continue;
        CUPEL_ASSIGN(const RecordSample* sample, finding.sampleOf(table));
        if (const FoundKey key = KeySearch(finding, table, *sample).run(collides || finding.silver->tables[table].keys);
            !key.parts.empty())
            return proposeKey(finding, feed, table, key, suggestions);
    }
    return {};
}

} // namespace cupel
