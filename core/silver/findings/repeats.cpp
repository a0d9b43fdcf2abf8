#include "core/silver/findings/repeats.h"

#include "core/silver/findings/reissues.h"
#include "core/silver/findings/shared_keys.h"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace cupel {

namespace {

/// Takes the tables in the order in which they came.
class RepeatFinder {
public:
    explicit RepeatFinder(const Silver& silver) : m_silver(silver) {}

    /// Where nothing merges records, a table that mostly repeats an earlier one, or most of it, doubles them.
    std::optional<FindingGroup> sharedRecords(int index, const Fingerprints& prints)
    {

        std::map<int, int64_t> shared;
        for (const uint64_t print : prints.records)
            if (const int earlier = std::exchange(m_lastWithRecord.try_emplace(print, index).first->second, index);
                earlier != index)
                ++shared[earlier];
        if (shared.empty())
            return std::nullopt;
        const auto [earlier, count] = *std::ranges::max_element(shared, {}, [](const auto& one) { return one.second; });
        const int64_t size = std::min(recordsOf(index), recordsOf(earlier));
        const bool isSameFile = &m_silver.deliveryOf(earlier) == &m_silver.deliveryOf(index);

        // Records of few cells, or without a date, may be alike by chance.
        const bool hasDates = std::ranges::any_of(prints.varying, &ColumnPrint::hasDates);
        const int signs = (count >= leastTelling ? 1 : 0) + (count * 10 >= size ? 1 : 0) + (hasDates ? 1 : 0);
        const bool isSameVendor = m_silver.deliveryOf(earlier).vendor == m_silver.deliveryOf(index).vendor;
        const bool isWide = m_silver.bronze->table(index).width > 2;
        const bool carriesOn =
            isSameVendor && prints.varying.size() > 1 && lastRecordOf(earlier) == prints.records.front();
        const bool isOverlap = carriesOn || (isSameVendor && hasDates ? isWide || signs > 1 : isWide && signs > 1);
        const bool isMost = count * 2 > size;
        const bool isCopy =
            hasDates ? isMost && count > 1
                     : count > 1 && count == size && (count >= leastTelling || recordsOf(index) == recordsOf(earlier));
        if (isSameFile ? !isCopy : !isMost && !isOverlap)
            return std::nullopt;
        FindingGroup group = sentTwice(
            m_silver, earlier,
            tr("%1 of these %2 records are also among the %4 of %3, so they would count twice")
                .arg(grouped(count), grouped(recordsOf(index)),
                     isSameFile ? m_silver.bronze->tables[earlier].title() : m_silver.deliveryOf(earlier).fileName,
                     grouped(recordsOf(earlier))));
        if (isMost && !isSameFile && count >= leastTelling && m_silver.settings->duplicates != Duplicates::KeepAll)
            group.severity = Severity::Fatal;
        return group;
    }

    /// The same dates, the same names and little else that differs: its amounts or its row numbers are new.
    std::optional<FindingGroup> sharedColumns(int index, const Fingerprints& prints)
    {
        const auto dates = std::ranges::find_if(prints.varying, &ColumnPrint::hasDates);
        if (dates == prints.varying.end() || recordsOf(index) < leastTelling)
            return std::nullopt;
        const auto [earlier, others] = std::exchange(m_lastWithDates[dates->sum], {index, &prints});
        if (!others || m_silver.deliveryOf(earlier).vendor != m_silver.deliveryOf(index).vendor ||
            &m_silver.deliveryOf(earlier) == &m_silver.deliveryOf(index))
            return std::nullopt;
        std::vector<ColumnPrint> shared = prints.varying;
        std::erase_if(shared, [&, &theirs = others->varying](const ColumnPrint& column) {
            return std::ranges::count(theirs, column.sum, &ColumnPrint::sum) == 0;
        });
        if (shared.size() * 2 <= prints.varying.size() || std::ranges::none_of(shared, &ColumnPrint::hasWords))
            return std::nullopt;
        return sentTwice(m_silver, earlier,
                         tr("This file has the same dates and names as %1, and may have the same records")
                             .arg(m_silver.deliveryOf(earlier).fileName));
    }

    /// Nearly all the dates and amounts of the last file or the vendor's last, with the names spelled anew. Or, within
    /// a file, the totals of the table before.
    std::optional<FindingGroup> sharedFigures(int index, const Fingerprints& prints)
    {
        const auto [earlier, others] = std::exchange(m_lastPrints[m_silver.deliveryOf(index).vendor], {index, &prints});
        const auto [latest, latestPrints] = std::exchange(m_latestPrints, {index, &prints});
        const std::optional<FindingGroup> doubt = sharedFigures(index, prints, earlier, others);
        return doubt || latestPrints == others ? doubt : sharedFigures(index, prints, latest, latestPrints);
    }

    std::optional<FindingGroup> sharedFigures(int index, const Fingerprints& prints, int earlier,
                                              const Fingerprints* others) const
    {
        const auto isAmount = [](const ColumnPrint& column) { return !column.hasDates && !column.hasWords; };
        if (others && &m_silver.deliveryOf(earlier) == &m_silver.deliveryOf(index))
            return hasTotalsOf(prints, *others) || hasTotalsOf(*others, prints)
                       ? std::optional(sentTwice(m_silver, earlier,
                                                 tr("This table's amounts add up to the same as those of %1")
                                                     .arg(m_silver.bronze->tables[earlier].title())))
                       : std::nullopt;
        if (!others || std::ranges::none_of(prints.varying, &ColumnPrint::hasDates) ||
            std::ranges::none_of(prints.varying, isAmount))
            return std::nullopt;
        const std::unordered_set<uint64_t> known(others->figures.begin(), others->figures.end());
        const int64_t count =
            std::ranges::count_if(prints.figures, [&](uint64_t print) { return known.contains(print); });
        if (count < leastTelling || count * 10 < std::min(recordsOf(index), recordsOf(earlier)) * 9)
            return std::nullopt;
        return sentTwice(m_silver, earlier,
                         tr("%1 of this file's records have the dates and numbers of records in %2")
                             .arg(grouped(count), m_silver.deliveryOf(earlier).fileName));
    }

private:
    static constexpr int64_t leastTelling = 3;

    /// Whether each of its columns of numbers adds up to what one of the other's does, and one to no round amount.
    static bool hasTotalsOf(const Fingerprints& own, const Fingerprints& other)
    {
        const auto isInOther = [&](const ColumnPrint& column) {
            return column.total == 0 || std::ranges::any_of(other.varying, [&](const ColumnPrint& theirs) {
                       return std::abs(theirs.total - column.total) < 0.001;
                   });
        };
        const auto isTelling = [](const ColumnPrint& column) {
            return std::abs(column.total) > 100 && std::abs(std::remainder(column.total, 10)) > 0.001;
        };
        return std::ranges::all_of(own.varying, isInOther) && std::ranges::any_of(own.varying, isTelling);
    }

    int64_t recordsOf(int table) const { return m_silver.bronze->table(table).recordCount; }

    /// Of a table that it has been given.
    uint64_t lastRecordOf(int table) const
    {
        return m_silver.tables[table]
            .whole->fingerprints(*m_silver.bronze->store, m_silver.bronze->table(table))
            ->records.back();
    }

    const Silver& m_silver;
    std::unordered_map<uint64_t, int> m_lastWithRecord;

    std::map<uint64_t, std::pair<int, const Fingerprints*>> m_lastWithDates;
    std::map<QString, std::pair<int, const Fingerprints*>> m_lastPrints;
    std::pair<int, const Fingerprints*> m_latestPrints;
};

} // namespace

Status addRepeats(Silver& silver, const Scope& tables)
{
    const bool countsTwice =
        tables.size() > 1 && !silver.mergesByKey() && silver.settings->duplicates != Duplicates::DropIdentical;
    std::map<QString, int> lastOfVendor;
    Scope earlier;
    for (const int index : tables)
        earlier.push_back(
            std::exchange(lastOfVendor.try_emplace(silver.deliveryOf(index).vendor, index).first->second, index));
    std::vector<std::optional<FindingGroup>> doubts(tables.size());
    CUPEL_TRY(parallelFor(tables.size(), [&](size_t i) -> Status {
        doubts[i] = doubtOfReissue(silver, tables[i], earlier[i]);
        if (!doubts[i])
            doubts[i] = doubtOfOldSheet(silver, tables[i]);
        if (!doubts[i]) {
            CUPEL_ASSIGN(doubts[i], doubtOfSharedKeys(silver, tables[i], earlier[i]));
        }
        return {};
    }));
    RepeatFinder finder(silver);
    for (size_t i = 0; i < tables.size(); ++i) {
        const int index = tables[i];
        std::optional<FindingGroup>& doubt = doubts[i];
        if (countsTwice) {
            const Result<Fingerprints>& prints =
                silver.tables[index].whole->fingerprints(*silver.bronze->store, silver.bronze->table(index));
            if (!prints)
                return Failure(prints.error());
            // Each of them must see every table. The last that finds something says the most.
            for (const auto& found : {finder.sharedFigures(index, *prints), finder.sharedColumns(index, *prints),
                                      finder.sharedRecords(index, *prints)})
                doubt = found ? found : doubt;
        }
        if (doubt)
            silver.tables[index].doubts.push_back(*doubt);
    }
    return {};
}

} // namespace cupel
