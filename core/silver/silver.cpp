#include "core/silver/silver.h"

#include "core/base/text.h"
#include "core/silver/findings.h"

namespace cupel {

class SilverBuilder {
public:
    SilverBuilder(Silver& silver, const std::vector<SilverPtr>& earlier, Job& job)
        : m_silver(silver), m_bronze(*silver.bronze), m_job(job)
    {
        for (const SilverPtr& other : earlier)
            for (const int table : other->scope)
                m_earlier.emplace(&other->bronze->table(table), Earlier{other.get(), &other->tables[table]});
    }

    Status build()
    {
        m_silver.columns = m_bronze.catalog->columnsOf(m_silver.dataset);
        for (int column = 0; column < std::ssize(m_silver.columns); ++column) {
            m_silver.m_columnIndexes[m_silver.columns[column]->columnId] = column;
            if (m_silver.columns[column]->isKey)
                m_silver.keyColumns.push_back(column);
        }
        const MappingIndex index(*m_bronze.catalog, m_silver.dataset);
        m_silver.tables.resize(m_bronze.tables.size());
        for (int table = 0; table < std::ssize(m_bronze.tables); ++table) {
            const bool belongs = m_bronze.tables[table].entry->dataset == m_silver.dataset;
            m_silver.records.add(belongs ? m_bronze.table(table).recordCount : 0);
            if (belongs) {
                m_silver.scope.push_back(table);
                CUPEL_TRY(plan(table, index));
            }
        }
        if (m_silver.records.total() >= std::numeric_limits<uint32_t>::max())
            return fail(tr("The dataset has more than four billion records, which is the limit."), tr("Split it."));
        CUPEL_TRY(scanColumns());
        CUPEL_TRY(scanAllKeys());
        for (const int table : m_silver.scope)
            gatherFindings(m_silver, table);
        return {};
    }

private:
    struct Earlier {
        const Silver* silver;
        const SilverTable* table;
    };

    struct Task {
        int table;
        int column;
        ColumnPlan plan;
    };

    /// The first that `pick` finds among the earlier states of a table, or null.
    template <class Pick>
    auto reuse(int table, const Pick& pick) const -> decltype(pick(Earlier()))
    {
        for (auto [earlier, end] = m_earlier.equal_range(&m_bronze.table(table)); earlier != end; ++earlier)
            if (auto found = pick(earlier->second))
                return found;
        return nullptr;
    }

    Status plan(int index, const MappingIndex& mappings)
    {
        const Table& table = m_bronze.table(index);
        SilverTable& state = m_silver.tables[index];
        state.whole = reuse(index, [](const Earlier& earlier) { return earlier.table->whole; });
        if (!state.whole) {
            CUPEL_ASSIGN(state.whole, scanTable(*m_bronze.store, table));
        }
        std::map<int, std::vector<Source>> sources;
        for (int attribute = 0; attribute < std::ssize(table.attributes); ++attribute) {
            state.mappings.push_back(mappings.find(m_bronze.tables[index], table.attributes[attribute]));
            for (const Mapping* mapping : state.mappings.back())
                if (const int column = m_silver.columnIndex(mapping->columnId); column >= 0)
                    sources[column].push_back({attribute, mapping->unit});
        }
        state.isMapped = !sources.empty();
        state.columns.resize(m_silver.columns.size());
        const Vendor& vendor = *m_bronze.catalog->vendorNamed(m_bronze.tables[index].delivery->vendor);
        for (auto& [column, from] : sources) {
            const CanonicalColumn& rules = *m_silver.columns[column];
            ColumnPlan plan{rules.type,     rules.min.toStdString(), rules.max.toStdString(), rules.isRequired,
                            rules.unit,     vendor.decimalMark,      vendor.thousandsMark,    vendor.dateOrder,
                            std::move(from)};
            state.columns[column] = reuse(index, [&](const Earlier& earlier) {
                const int same = earlier.silver->columnIndex(rules.columnId);
                const ColumnScanPtr scan = same < 0 ? nullptr : earlier.table->columns[same];
                return scan && scan->plan == plan ? scan : nullptr;
            });
            if (!state.columns[column])
                m_tasks.push_back({index, column, std::move(plan)});
        }
        return {};
    }

    Status scanColumns()
    {
        int64_t records = 0;
        for (const Task& task : m_tasks)
            records += m_bronze.table(task.table).recordCount;
        m_job.begin(records);
        return parallelFor(m_tasks.size(), [&](size_t i) -> Status {
            const Task& task = m_tasks[i];
            SilverTable& state = m_silver.tables[task.table];
            CUPEL_ASSIGN(state.columns[task.column],
                         scanColumn(*m_bronze.store, m_bronze.table(task.table), *state.whole, task.plan, m_job));
            return {};
        });
    }

    std::vector<ColumnScanPtr> keyParts(int table) const
    {
        std::vector<ColumnScanPtr> parts;
        for (const int column : m_silver.keyColumns)
            parts.push_back(m_silver.tables[table].columns[column]);
        return parts;
    }

    Status scanAllKeys()
    {
        // Key ids mean something only in their own index, so the first scan that is kept decides which index stays.
        for (const int table : m_silver.scope) {
            const std::vector<ColumnScanPtr> parts = keyParts(table);
            m_silver.tables[table].keys = reuse(table, [&](const Earlier& earlier) -> std::shared_ptr<const KeyScan> {
                if (!earlier.table->keys || earlier.table->keys->parts != parts ||
                    (m_silver.keyIndex && m_silver.keyIndex != earlier.silver->keyIndex))
                    return nullptr;
                m_silver.keyIndex = earlier.silver->keyIndex;
                return earlier.table->keys;
            });
        }
        if (!m_silver.keyIndex)
            m_silver.keyIndex = std::make_shared<KeyIndex>();
        for (const int table : m_silver.scope) {
            std::vector<ColumnScanPtr> parts = keyParts(table);
            if (m_silver.tables[table].keys || std::ranges::count(parts, nullptr) == std::ssize(parts))
                continue;
            CUPEL_ASSIGN(m_silver.tables[table].keys,
                         scanKeys(*m_bronze.store, m_bronze.table(table), std::move(parts), *m_silver.keyIndex, m_job));
        }
        return {};
    }

    Silver& m_silver;
    const Bronze& m_bronze;
    Job& m_job;
    std::multimap<const Table*, Earlier> m_earlier;
    std::vector<Task> m_tasks;
};

int Silver::columnIndex(const QString& columnId) const
{
    return m_columnIndexes.value(columnId, -1);
}

QString Silver::keyNames() const
{
    QStringList names;
    for (const int column : keyColumns)
        names << columns[column]->name;
    return names.join(", ");
}

Result<TextColumn> Silver::read(Rows recordNumbers, int column) const
{
    const bool isNumber = isNumeric(columns[column]->type);
    TextColumn cells;
    CUPEL_TRY(records.forEachPart(recordNumbers, [&](int table, Rows some) -> Status {
        if (!tables[table].columns[column]) {
            cells.padTo(cells.size() + some.size());
            return {};
        }
        ColumnReader values = reader(table, column);
        for (const int64_t number : some) {
            const Value value = values.read(number - records.start(table)).value;
            if (value.qualifier.empty())
                cells.append({value.text, isNumber});
            else
                cells.append({std::string(value.qualifier).append(value.text), isNumber});
        }
        return values.status();
    }));
    return cells;
}

Result<SilverPtr> buildSilver(BronzePtr bronze, const QString& dataset, const std::vector<SilverPtr>& earlier, Job& job)
{
    auto silver = std::make_shared<Silver>();
    silver->bronze = std::move(bronze);
    silver->dataset = dataset;
    CUPEL_TRY(SilverBuilder(*silver, earlier, job).build());
    return silver;
}

} // namespace cupel
