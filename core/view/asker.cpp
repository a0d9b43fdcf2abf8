#include "core/view/asker.h"

#include <map>

namespace cupel {

Command Asker::fillingIn(QString Mapping::*member, const QString& editName) const
{
    const QString& topic = m_group.topic;
    return changingMappings([&](Mapping& mapping) { mapping.*member = topic; }, editName.arg(inQuotes(topic)));
}

bool Asker::holdsFor(int table) const
{
    const auto isSame = [&](const FindingGroup& group) {
        return group.problem == m_group.problem && group.column == m_group.column && group.topic == m_group.topic &&
               group.choices == m_group.choices && !group.isWaived;
    };
    switch (m_group.problem) {
    case Problem::UnitInNote:
    case Problem::NegativeLimits:
    case Problem::UnstatedBasis:
    case Problem::ShiftedDifference:
    case Problem::UnreadNote:
        return std::ranges::any_of(m_silver.tables[table].findings, isSame);
    case Problem::UnusedUnits:
    case Problem::UnusedFlags:
    case Problem::UnusedTimes:
    case Problem::UnflaggedZero:
    case Problem::UnsignedAmounts:
        return attributeNamed(m_silver.bronze->table(table), m_group.topic) >= 0;
    default:
        return true;
    }
}

std::vector<Mapping> Asker::sparingOthers(const std::vector<Mapping>& mappings) const
{
    const auto usesThem = [&](const Mappings& all) {
        return std::ranges::count(all, mappings.front().id, &Mapping::id) > 0;
    };
    const auto feedOf = [&](int table) { return m_silver.bronze->tables[table].entry->feedId; };
    Scope alike;
    Scope others;
    for (const int table : m_silver.scope)
        if (m_silver.tables[table].isCurrent() && std::ranges::any_of(m_silver.tables[table].mappings, usesThem))
            (table == m_index || holdsFor(table) ? alike : others).push_back(table);
    if (others.empty())
        return mappings;
    const bool fitsFeed = std::ranges::count(others, feedOf(m_index), feedOf) == 0;
    std::vector<Mapping> own;
    for (const Mapping& mapping : mappings) {
        if (fitsFeed)
            own.push_back(narrowed(mapping, m_delivery.vendor, feedOf(m_index), 0));
        else
            for (const int table : alike)
                own.push_back(
                    narrowed(mapping, m_silver.deliveryOf(table).vendor, 0, m_silver.bronze->tables[table].entry->id));
    }
    return own;
}

Mapping narrowed(Mapping mapping, const QString& vendor, int64_t feedId, int64_t tableId)
{
    if (mapping.feedId != feedId || mapping.tableId != tableId)
        mapping.id = 0;
    std::tie(mapping.vendor, mapping.feedId, mapping.tableId) = std::tie(vendor, feedId, tableId);
    return mapping;
}

Command Asker::changingMappings(const std::function<void(Mapping&)>& change, const QString& editName) const
{
    const SilverTable& state = m_silver.tables[m_index];
    const bool isOfAllResults = m_silver.bronze->table(m_index).layout.longForm.isSet() &&
                                (m_group.problem == Problem::UnusedFlags || m_group.problem == Problem::UnusedUnits);
    std::map<int, QStringList> columnsOfAttribute;
    for (const FindingGroup& group : state.findings) {
        if (group.problem != m_group.problem || group.topic != m_group.topic ||
            (group.column != m_group.column && group.problem != Problem::UnflaggedZero && !isOfAllResults))
            continue;
        for (const Source& source : state.columns[group.column]->plan.sources)
            columnsOfAttribute[source.cell.attribute] << m_silver.columns[group.column]->columnId;
    }
    std::vector<Mapping> mappings;
    for (const auto& [attribute, columns] : columnsOfAttribute) {
        std::vector<Mapping> all;
        for (const Mapping* mapping : state.mappings[attribute]) {
            all.push_back(*mapping);
            if (columns.contains(mapping->columnId))
                change(all.back());
        }
        std::ranges::move(sparingOthers(all), std::back_inserter(mappings));
    }
    return puttingMappings(mappings, editName);
}

Command puttingMappings(const std::vector<Mapping>& mappings, const QString& editName)
{
    return [mappings, editName](Edit& edit) {
        for (const Mapping& mapping : mappings)
            edit.put(mapping);
        edit.setName(editName);
        return Status();
    };
}

Command puttingFactor(const UnitFactor& factor)
{
    return [factor](Edit& edit) {
        edit.put(factor);
        edit.setName(tr("Convert %1 to %2").arg(factor.unit, factor.toUnit));
        return Status();
    };
}

} // namespace cupel
