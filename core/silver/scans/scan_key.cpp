#include "core/silver/scans/scan_key.h"

#include "core/catalog/rows.h"
#include "core/silver/scans/column_scan.h"
#include "core/store/scan_cache.h"

#include <sqlite3.h>

// The structured bindings name every member, so that one which is added later does not compile until it is in the key.
namespace cupel {
namespace {

template <class CatalogRow>
void addRow(Packer& key, const CatalogRow& row)
{
    CatalogRow::describe(row, [&](const char*, const auto& member) { key(stored(member).toString()); });
}

void addSource(Packer& key, const Source& source)
{
    const auto& [cell, unit, flag, limit, limitUnit, join, halfOfDay, zone, mapping, extract, find, reference, verdicts,
                 caseOfLookedUp] = source;
    key(cell, unit, flag, limit, limitUnit, join, halfOfDay, zone, extract, find, reference, verdicts, caseOfLookedUp);
    addRow(key, mapping);
}

void addPlan(Packer& key, const ColumnPlan& plan)
{
    const auto& [type, unit, vendor, units, factors, flags, valueMap, sources, fallback, isConstant, rules,
                 isReportDate, isRole, isDetail, formula, inputs] = plan;
    key(type, unit, units, flags, valueMap, fallback, isConstant, isReportDate, isRole, isDetail);
    key(factors.size(), sources.size(), rules.size(), formula.terms.size(), inputs.size(), formula.text);
    addRow(key, vendor);
    for (const UnitFactor& factor : factors)
        addRow(key, factor);
    for (const Source& source : sources)
        addSource(key, source);
    for (const auto& [kind, severity, detail, bound, pattern, allowed] : rules)
        key(std::string(kind->name), severity, detail, bound, pattern, allowed);
    for (const auto& [name, column, part, termType] : formula.terms)
        key(name, column, part, termType);
    for (const ColumnScanPtr& input : inputs) {
        key(input != nullptr);
        if (input)
            addPlan(key, input->plan);
    }
}

/// What a time is depends on the computer's data of zones, which can change at any time.
bool readsTimes(const ColumnPlan& plan)
{
    return plan.type == DataType::Timestamp ||
           std::ranges::any_of(plan.inputs, [](const ColumnScanPtr& one) { return one && readsTimes(one->plan); });
}

int64_t cellsToRead(const Table& table, const ColumnPlan& plan)
{
    int64_t count = 0;
    for (const Source* source : plan.allSources()) {
        const std::vector<uint32_t>* own = table.recordsWithCell(source->cell.attribute);
        count += own ? std::ssize(*own) : table.recordCount;
    }
    return count;
}

} // namespace

std::optional<Packer> cacheKeyOf(const Table& table, const TableCorrections& corrections, const ColumnPlan& plan)
{
    const bool keepsValues = plan.isReportDate || std::ranges::any_of(plan.rules, &ColumnRule::spansRows);
    if (table.digest.empty() || keepsValues || readsTimes(plan) || cellsToRead(table, plan) < leastCellsToCache)
        return std::nullopt;
    Packer key;
    key(table.digest, corrections.bySlot, sqlite3_libversion_number());
    addPlan(key, plan);
    return key;
}

} // namespace cupel
