#include "core/engine/lookups.h"

#include "core/silver/silver_builder.h"

namespace cupel {
namespace {

/// Empty unless the key is one column.
Result<Dictionary> keysOf(const Gold& gold)
{
    const Silver& silver = gold.silver();
    Dictionary keys;
    if (silver.keyColumns.size() != 1)
        return keys;
    const int column = silver.keyColumns.front();
    std::vector<int64_t> members;
    for (int64_t row = 0; row < gold.rowCount(); ++row)
        members.push_back(gold.membersOf(row).front());
    std::ranges::sort(members);
    CUPEL_TRY(silver.forEachValue(
        members, column, [&](const Value& value) { keys.add(comparable(value.text, silver.columns[column]->type)); }));
    return keys;
}

} // namespace

Result<Lookups> LookupCache::lookupsFor(const BronzePtr& bronze, const QString& dataset, Job& job)
{
    Lookups lookups;
    for (const Rule& rule : bronze->catalog->all<Rule>()) {
        if (namedBy(rule, RuleKind::Argument::Dataset).isEmpty() || rule.dataset != dataset ||
            lookups.contains(rule.argument))
            continue;
        CUPEL_ASSIGN(const SilverPtr silver, silverOf(bronze, rule.argument, job));
        CUPEL_ASSIGN(Dictionary keys, keysOf(Gold(silver)));
        lookups[rule.argument] = Shared(std::move(keys));
    }
    return lookups;
}

Result<SilverPtr> LookupCache::silverOf(const BronzePtr& bronze, const QString& dataset, Job& job)
{
    CUPEL_ASSIGN(const Lookups further, lookupsFor(bronze, dataset, job));
    std::unique_lock lock(m_mutex);
    std::vector<SilverPtr> earlier{m_last[dataset]};
    lock.unlock();
    std::erase(earlier, nullptr);
    CUPEL_ASSIGN(SilverPtr silver, buildSilver(bronze, dataset, {further}, earlier, job));
    lock.lock();
    return m_last[dataset] = std::move(silver);
}

} // namespace cupel
