#include "core/silver/silver_builder.h"

#include "core/catalog/categories.h"
#include "core/silver/decisions/sent_again.h"
#include "core/silver/fates.h"
#include "core/silver/findings/doubts.h"
#include "core/silver/scans/recovery_scan.h"

#include <limits>
#include <unordered_map>

namespace cupel {
namespace {

/// The readers of so many stay in the processor's cache.
constexpr size_t columnsPerTask = 32;

/// Each task reads all of a long table's chunks, so there is one for each worker unless those stay decoded.
size_t resultsPerTask(const Table& table)
{
    constexpr int64_t mostRecordsDecoded = 1'000'000;
    const size_t share = (table.attributes.size() - table.width + workerCount() - 1) / workerCount();
    return table.recordCount <= mostRecordsDecoded ? std::min(share, columnsPerTask) : share;
}

class SilverBuilder {
public:
    SilverBuilder(Silver& silver, const std::vector<SilverPtr>& earlier, Job& job)
        : m_silver(silver), m_bronze(*silver.bronze), m_job(job)
    {
        for (const SilverPtr& other : earlier)
            for (const int table : other->scope)
                m_earlier.emplace(&other->bronze->table(table), Earlier{other.get(), &other->tables[table]});
    }

    Status build(const Surroundings& surroundings)
    {
        CUPEL_TRY(layOut());
        CUPEL_ASSIGN(std::vector<Overlay> overlays, layDecisions(m_bronze, m_silver.scope));
        Planner planner(*m_bronze.catalog, *m_silver.settings, m_silver.columns, surroundings.lookups);
        for (const int table : m_silver.scope) {
            m_silver.tables[table].overlay = std::move(overlays[table]);
            CUPEL_TRY(plan(table, planner));
        }
        CUPEL_TRY(scanQueued());
        CUPEL_ASSIGN(m_silver.computed, computedColumns(m_silver.columns));
        for (const auto& [column, formula] : m_silver.computed) {
            for (const int table : m_silver.scope)
                planComputed(table, column, formula, planner);
            CUPEL_TRY(scanQueued());
        }
        CUPEL_TRY(scanAllKeys(KeyKind::Key, &SilverTable::keys, &Silver::keyIndex));
        if (m_silver.settings->duplicates == Duplicates::DropIdentical)
            CUPEL_TRY(scanAllKeys(KeyKind::WholeRow, &SilverTable::identities, &Silver::identityIndex));
        for (const int table : m_silver.scope)
            CUPEL_TRY(scanFilters(table));
        CUPEL_TRY(findRecoveries(m_silver, m_job));
        CUPEL_TRY(findSentAgain(m_silver, surroundings.decided));
        m_silver.firstUnits = surroundings.firstUnits;
        reuseDoubts();
        CUPEL_TRY(findDoubts(m_silver));
        settleFates(m_silver);
        return {};
    }

private:
    struct Earlier {
        const Silver* silver;
        const SilverTable* table;
    };
    /// Columns of one table that are scanned together.
    struct Task {
        int table;
        std::vector<int> columns;
        std::vector<Shared<ColumnPlan>> plans;
    };

    Status layOut()
    {
        static const Dataset unsaved;
        const Dataset* settings = m_bronze.catalog->datasetNamed(m_silver.dataset);
        m_silver.settings = settings ? settings : &unsaved;
        m_silver.columns = m_bronze.catalog->columnsOf(m_silver.dataset);
        for (int column = 0; column < std::ssize(m_silver.columns); ++column) {
            m_silver.columnIndexes[m_silver.columns[column]->columnId] = column;
            if (m_silver.columns[column]->isKey)
                m_silver.keyColumns.push_back(column);
            if (isRole(*m_silver.columns[column]))
                m_silver.roleColumn = column;
        }
        m_silver.tables.resize(m_bronze.tables.size());
        for (int table = 0; table < std::ssize(m_bronze.tables); ++table) {
            const bool belongs = m_bronze.tables[table].entry->dataset == m_silver.dataset;
            m_silver.records.add(belongs ? m_bronze.table(table).recordCount : 0);
            if (belongs)
                m_silver.scope.push_back(table);
        }
        if (m_silver.records.total() >= std::numeric_limits<uint32_t>::max())
            return fail(tr("The dataset has more than four billion records, which is the limit."), tr("Split it."));
        return {};
    }

    /// The first that `pick` finds among the earlier states of a table, or null.
    template <class Pick>
    auto reuse(int table, const Pick& pick) const -> decltype(pick(Earlier()))
    {
        for (auto [earlier, end] = m_earlier.equal_range(&m_bronze.table(table)); earlier != end; ++earlier)
            if (auto found = pick(earlier->second))
                return found;
        return nullptr;
    }

    Status plan(int table, Planner& planner)
    {
        SilverTable& state = m_silver.tables[table];
        const TableCorrections& corrections = state.overlay.corrections;
        state.whole = reuse(table, [&](const Earlier& earlier) {
            return earlier.table->whole->corrections == corrections ? earlier.table->whole : nullptr;
        });
        if (!state.whole) {
            CUPEL_ASSIGN(state.whole, scanTable(*m_bronze.store, m_bronze.table(table), corrections));
        }

        const MappedTable& planned = *m_planned.emplace_back(planner.plan(m_bronze.tables[table], corrections));
        state.mappings = planned.mappings;
        state.companions = planned.companions;
        state.missingCompanions = planned.missing;
        state.fate = planned.isMapped ? Fate::InGold : Fate::Unmapped;
        state.columns.resize(m_silver.columns.size());
        for (const auto& [column, columnPlan] : planned.columns)
            reuseOrQueue(table, column, columnPlan);
        return {};
    }

    /// A computed part of the key is left out of a table that has none of its inputs, so that the table counts as
    /// lacking that part.
    void planComputed(int table, int column, const Formula& formula, Planner& planner)
    {
        const SilverTable& state = m_silver.tables[table];
        ColumnPlan plan = planner.basisFor(column, m_bronze.tables[table].delivery->vendor);
        plan.formula = formula;
        for (const int input : formula.columns())
            plan.inputs.push_back(state.columns[input]);
        const bool isFed =
            std::ranges::any_of(plan.inputs, [](const ColumnScanPtr& input) { return input != nullptr; });
        if (state.fate != Fate::Unmapped && (isFed || !m_silver.columns[column]->isKey))
            reuseOrQueue(table, column, Shared(std::move(plan)));
    }

    /// Many tables share their plans, so the last comparison of each new one is remembered.
    bool isSamePlan(const ColumnPlan& old, const ColumnPlan& now)
    {
        if (now.isComputed())
            return old == now;
        auto& [last, isSame] = m_comparisons[&now];
        if (std::exchange(last, &old) != &old)
            isSame = old == now;
        return isSame;
    }

    void reuseOrQueue(int table, int column, const Shared<ColumnPlan>& plan)
    {
        SilverTable& state = m_silver.tables[table];
        state.columns[column] = reuse(table, [&](const Earlier& earlier) {
            const int same = earlier.silver->columnIndex(m_silver.columns[column]->columnId);
            const ColumnScanPtr scan = same < 0 ? nullptr : earlier.table->columns[same];
            return scan && isSamePlan(scan->plan, *plan) &&
                           (!scan->tableEvidence || scan->tableEvidence->corrections == state.overlay.corrections)
                       ? scan
                       : nullptr;
        });
        if (!state.columns[column])
            queue(table, column, plan);
    }

    /// The results of a long table share tasks, and so do the columns of a small one. Any other column, and any
    /// formula, is a task.
    void queue(int table, int column, const Shared<ColumnPlan>& plan)
    {
        constexpr int64_t mostSmallRecords = 500;
        const Table& cells = m_bronze.table(table);
        size_t task = m_tasks.size();
        if (!plan->sources.empty() && cells.recordsWithCell(plan->sources.front().cell.attribute)) {
            size_t& last = m_lastTaskOfResults.try_emplace(table, task).first->second;
            if (last < task && m_tasks[last].plans.size() >= resultsPerTask(cells))
                last = task;
            task = last;
        } else if (cells.recordCount <= mostSmallRecords && !plan->isComputed() && !m_tasks.empty() &&
                   m_tasks.back().table == table && m_tasks.back().plans.size() < columnsPerTask) {
            --task;
        }
        if (task == m_tasks.size())
            m_tasks.push_back({table});
        m_tasks[task].columns.push_back(column);
        m_tasks[task].plans.push_back(plan);
    }

    Status scanQueued()
    {
        const std::vector<Task> tasks = std::exchange(m_tasks, {});
        m_lastTaskOfResults.clear();
        int64_t records = 0;
        for (const Task& task : tasks)
            records += m_bronze.table(task.table).recordCount * std::ssize(task.plans);
        m_job.begin(records);
        return parallelFor(tasks.size(), [&](size_t i) -> Status {
            const Task& task = tasks[i];
            SilverTable& state = m_silver.tables[task.table];
            CUPEL_ASSIGN(const std::vector<ColumnScanPtr> scans,
                         scanColumns(*m_bronze.store, m_bronze.table(task.table), state.whole, task.plans, m_job));
            for (size_t scan = 0; scan < scans.size(); ++scan)
                state.columns[task.columns[scan]] = scans[scan];
            return {};
        });
    }

    /// Empty if the table has no key. A constant for one part is none while the other parts wait for a mapping.
    std::vector<ColumnScanPtr> partsOf(int table, KeyKind kind) const
    {
        if (kind == KeyKind::WholeRow)
            return m_silver.tables[table].columns;
        std::vector<ColumnScanPtr> parts;
        for (const int column : m_silver.keyColumns)
            parts.push_back(m_silver.tables[table].columns[column]);
        const auto hasSource = [](const ColumnScanPtr& part) { return part && !part->plan.allSources().empty(); };
        return std::ranges::any_of(parts, hasSource) || std::ranges::count(parts, nullptr) == 0
                   ? parts
                   : std::vector<ColumnScanPtr>();
    }

    Status scanAllKeys(KeyKind kind, KeyScanPtr SilverTable::*scan, std::shared_ptr<KeyIndex> Silver::*index)
    {
        // Key ids mean something only in their own index, so the first scan that is kept decides which index stays.
        for (const int table : m_silver.scope) {
            const std::vector<ColumnScanPtr> parts = partsOf(table, kind);
            m_silver.tables[table].*scan = reuse(table, [&](const Earlier& earlier) -> KeyScanPtr {
                const KeyScanPtr& kept = earlier.table->*scan;
                if (!kept || kept->parts != parts || (m_silver.*index && m_silver.*index != earlier.silver->*index))
                    return nullptr;
                m_silver.*index = earlier.silver->*index;
                return kept;
            });
        }
        if (!(m_silver.*index))
            m_silver.*index = std::make_shared<KeyIndex>();
        Scope tables;
        std::vector<KeyRequest> requests;
        for (const int table : m_silver.scope) {
            if (std::vector<ColumnScanPtr> parts = partsOf(table, kind);
                !(m_silver.tables[table].*scan) && !parts.empty()) {
                tables.push_back(table);
                requests.push_back({&m_bronze.table(table), std::move(parts)});
            }
        }
        CUPEL_ASSIGN(const std::vector<KeyScanPtr> scans,
                     scanKeys(*m_bronze.store, requests, kind, *(m_silver.*index), m_job));
        for (size_t i = 0; i < tables.size(); ++i)
            m_silver.tables[tables[i]].*scan = scans[i];
        return {};
    }

    Status scanFilters(int index)
    {
        const Table& table = m_bronze.table(index);
        SilverTable& state = m_silver.tables[index];
        for (const RowFilter& filter : m_bronze.catalog->all<RowFilter>()) {
            if (filter.dataset != m_silver.dataset ||
                (!filter.vendor.isEmpty() && filter.vendor != m_bronze.tables[index].delivery->vendor))
                continue;
            const int column = m_silver.columnIndex(filter.columnId);
            const FilterPlan plan{state.overlay.corrections.inputOf(table, attributeNamed(table, filter.attribute)),
                                  column < 0 ? nullptr : state.columns[column], filter.test, filter.argument};
            FilterScanPtr& scan = state.filters.emplace_back(AppliedFilter{&filter}).scan;
            if (!plan.cell.isSet() && !plan.column)
                continue;
            if (plan.cell.isSet())
                state.companions.set(plan.cell.attribute);
            scan = reuse(index, [&](const Earlier& earlier) -> FilterScanPtr {
                for (const AppliedFilter& applied : earlier.table->filters)
                    if (applied.scan && applied.scan->plan == plan)
                        return applied.scan;
                return nullptr;
            });
            if (!scan) {
                CUPEL_ASSIGN(scan, scanFilter(*m_bronze.store, table, plan, m_job));
            }
        }
        return {};
    }

    void reuseDoubts()
    {
        std::map<const Silver*, bool> areAlike;
        for (const int table : m_silver.scope) {
            SilverTable& state = m_silver.tables[table];
            state.ownDoubts = reuse(table, [&](const Earlier& earlier) {
                const auto [isAlike, isNew] = areAlike.try_emplace(earlier.silver);
                if (isNew)
                    isAlike->second = doubtsAlike(*earlier.silver, m_silver);
                const Delivery& before =
                    earlier.silver->deliveryOf(static_cast<int>(earlier.table - earlier.silver->tables.data()));
                return isAlike->second && before.receivedAt == m_silver.deliveryOf(table).receivedAt &&
                               haveSameDoubts(*earlier.table, state)
                           ? earlier.table->ownDoubts
                           : nullptr;
            });
        }
    }

    Silver& m_silver;
    const Bronze& m_bronze;
    Job& m_job;
    std::unordered_multimap<const Table*, Earlier> m_earlier;
    std::vector<Task> m_tasks;
    /// By table, an index into them.
    std::map<int, size_t> m_lastTaskOfResults;
    /// They are kept, because their plans are known by address.
    std::vector<Shared<MappedTable>> m_planned;
    std::unordered_map<const ColumnPlan*, std::pair<const ColumnPlan*, bool>> m_comparisons;
};

} // namespace

Result<SilverPtr> buildSilver(BronzePtr bronze, const QString& dataset, const Surroundings& surroundings,
                              const std::vector<SilverPtr>& earlier, Job& job)
{
    auto silver = std::make_shared<Silver>();
    silver->bronze = std::move(bronze);
    silver->dataset = dataset;
    CUPEL_TRY(SilverBuilder(*silver, earlier, job).build(surroundings));
    return silver;
}

} // namespace cupel
