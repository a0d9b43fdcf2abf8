#include "core/silver/decisions/overlay.h"

#include "core/base/text.h"

namespace cupel {
namespace {

/// Finds the cells of decisions in one table.
class Anchorer {
public:
    Anchorer(const Bronze& bronze, int table) : m_bronze(bronze), m_index(table), m_table(bronze.table(table)) {}

    /// A correction is anchored in each record that shares its cell.
    std::vector<Anchored> find(const Decision& decision)
    {
        const std::optional<CellPosition> cell = parseCell(decision.cell);
        const std::optional<CellOwner> owner = cell ? m_table.ownerOf(*cell, decision.attribute) : std::nullopt;
        if (!owner || owner->record < 0)
            return {};
        const auto [record, slot] = *owner;
        const int attribute = m_table.attributeAt(record, slot);
        if (m_table.attributes[attribute].name != decision.attribute || textAt(record, slot) != decision.expectedText)
            return {};
        for (qsizetype i = 0; i + 1 < decision.recordKey.size(); i += 2) {
            const auto part = std::ranges::find(m_table.attributes, decision.recordKey[i], &Attribute::name);
            if (part == m_table.attributes.end() ||
                textAt(record, static_cast<int>(part - m_table.attributes.begin())) != decision.recordKey[i + 1])
                return {};
        }
        if (m_table.attributes[slot].kind == Attribute::Kind::Field)
            return {{&decision, everyRecord, attribute}};
        // What was decided about one record must not spread to others when a shape gives them its cell.
        const std::vector<int64_t> records = m_table.recordsSharing(*owner);
        if (records.size() > 1 && (decision.kind != DecisionKind::Correction || !decision.recordKey.isEmpty()))
            return {};
        std::vector<Anchored> found;
        for (const int64_t sharing : records)
            found.push_back({&decision, sharing, m_table.attributeAt(sharing, slot)});
        return found;
    }

    Status status() const
    {
        for (const auto& cursor : m_cursors)
            CUPEL_TRY(cursor.second.status());
        return {};
    }

private:
    QString textAt(int64_t record, int attribute)
    {
        return toQString(
            m_cursors.try_emplace(attribute, m_bronze.cursor(m_index, attribute)).first->second.at(record).text);
    }

    const Bronze& m_bronze;
    int m_index;
    const Table& m_table;
    std::map<int, RecordCursor> m_cursors;
};

void finish(Overlay& overlay, const Table& table)
{
    std::ranges::stable_sort(overlay.anchored, {}, &Anchored::record);
    std::map<int, Corrections> bySlot;
    for (const Anchored& anchored : overlay.anchored)
        if (anchored.decision->kind == DecisionKind::Correction)
            bySlot[table.slotOf(anchored.attribute)][anchored.record] = anchored.decision->value.toStdString();
    for (auto& [slot, corrections] : bySlot)
        overlay.corrections.bySlot[slot] = Shared(std::move(corrections));

    std::map<int, Corrections> verdicts;
    for (const Anchored& anchored : overlay.anchored)
        if (anchored.decision == overlay.verdictOn(anchored.record, anchored.attribute))
            verdicts[table.slotOf(anchored.attribute)][anchored.record] = anchored.decision->value.toStdString();
    for (auto& [slot, flags] : verdicts)
        overlay.corrections.verdicts[slot] = Shared(std::move(flags));
}

} // namespace

std::span<const Anchored> Overlay::of(int64_t record) const
{
    return {std::ranges::lower_bound(anchored, record, {}, &Anchored::record),
            std::ranges::upper_bound(anchored, record, {}, &Anchored::record)};
}

const Decision* Overlay::correctionOf(int64_t record, int attribute) const
{
    for (const int64_t whose : {record, everyRecord})
        for (const Anchored& one : of(whose))
            if (one.attribute == attribute && one.decision->kind == DecisionKind::Correction)
                return one.decision;
    return nullptr;
}

const Decision* Overlay::verdictOn(int64_t record, int attribute) const
{
    const Decision* verdict = nullptr;
    for (const Anchored& one : of(record))
        if (one.attribute == attribute && one.decision->judgesResult() &&
            (!verdict || one.decision->kind == DecisionKind::Rejection))
            verdict = one.decision;
    return verdict;
}

Result<std::vector<Overlay>> layDecisions(const Bronze& bronze, const Scope& scope)
{
    std::vector<Overlay> overlays(bronze.tables.size());
    std::map<int64_t, Scope> tablesOf;
    for (const int table : scope)
        tablesOf[bronze.tables[table].delivery->id].push_back(table);
    std::map<int, Anchorer> anchorers;

    for (const Decision& decision : bronze.catalog->all<Decision>()) {
        const Scope& tables = decision.deliveryId == 0 ? scope : tablesOf[decision.deliveryId];
        if (tables.empty() || decision.dataset != bronze.tables[tables.front()].entry->dataset)
            continue;
        bool isPlaced = decision.cell.isEmpty();
        for (const int table : tables) {
            if (decision.cell.isEmpty() && decision.vendor == bronze.tables[table].delivery->vendor)
                overlays[table].groupWaivers.push_back(&decision);
            if (isPlaced || decision.sheet != bronze.table(table).grid->sheet)
                continue;
            for (const Anchored& found : anchorers.try_emplace(table, bronze, table).first->second.find(decision)) {
                overlays[table].anchored.push_back(found);
                isPlaced = true;
            }
        }
        if (!isPlaced)
            overlays[tables.front()].stale.push_back(&decision);
    }
    for (const auto& [table, anchorer] : anchorers) {
        CUPEL_TRY(anchorer.status());
        finish(overlays[table], bronze.table(table));
    }
    return overlays;
}

} // namespace cupel
