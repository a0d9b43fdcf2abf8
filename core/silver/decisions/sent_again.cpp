#include "core/silver/decisions/sent_again.h"

#include "core/base/text.h"

namespace cupel {

namespace {

Result<std::string> trimmedCell(const Silver& silver, const Spans::Place& place, int attribute)
{
    RecordCursor cells = silver.bronze->cursor(place.part, attribute);
    std::string text(trimmed(cells.at(place.offset).text));
    CUPEL_TRY(cells.status());
    return text;
}

Result<DecidedRecord> decidedRecordOf(const Silver& silver, int index, const Anchored& one)
{
    const Table& table = silver.bronze->table(index);
    const SilverTable& state = silver.tables[index];
    const Delivery& delivery = silver.deliveryOf(index);
    DecidedRecord decided{one.decision->id, delivery.vendor, delivery.receivedAt, delivery.id};
    const bool changesKey = one.decision->kind != DecisionKind::Deletion &&
                            std::ranges::any_of(state.mappings[one.attribute], [&](const Mapping* mapping) {
                                const int column = silver.columnIndex(mapping->columnId);
                                return column >= 0 && silver.columns[column]->isKey;
                            });
    if (!changesKey) {
        const std::lock_guard lock(silver.keyIndex->mutex);
        decided.key = silver.keyIndex->keys[state.keys->keyIds[one.record]];
    }
    std::vector<int> attributes{one.attribute};
    for (int slot = 0; (changesKey || one.decision->kind == DecisionKind::Deletion) && slot < table.width; ++slot)
        if (const int attribute = table.attributeAt(one.record, slot);
            attribute != one.attribute && table.attributes[slot].isInTable() && !state.mappings[attribute].empty())
            attributes.push_back(attribute);
    for (const int attribute : attributes) {
        CUPEL_ASSIGN(std::string text, trimmedCell(silver, {index, one.record}, attribute));
        decided.cells.emplace_back(table.attributes[attribute].name, std::move(text));
    }
    return decided;
}

bool isLater(const Delivery& delivery, const DecidedRecord& decided)
{
    return decided.vendor == delivery.vendor &&
           std::tie(decided.receivedAt, decided.deliveryId) < std::tie(delivery.receivedAt, delivery.id);
}

/// A cell that is corrected itself repeats nothing.
Status markIfRepeated(Silver& silver, const DecidedRecord& decided, const Spans::Place& later)
{
    if (!isLater(silver.deliveryOf(later.part), decided))
        return {};
    const Table& table = silver.bronze->table(later.part);
    SilverTable& state = silver.tables[later.part];
    for (const auto& [name, text] : decided.cells) {
        const int same = attributeNamed(table, name);
        if (same < 0 || !hasCell(table, same, later.offset) || state.overlay.correctionOf(later.offset, same))
            return {};
        CUPEL_ASSIGN(const std::string now, trimmedCell(silver, later, same));
        if (now != text)
            return {};
    }
    state.sentAgain[attributeNamed(table, decided.cells.front().first)].set(later.offset);
    return {};
}

using DecidedByText = std::multimap<std::string_view, const DecidedRecord*>;

/// A wrong key that comes with other values may be a new record that rightly has it, so that is only a doubt.
Status markKeysOfTable(Silver& silver, int index, int attribute, const DecidedByText& byText)
{
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    RecordCursor cells = silver.bronze->cursor(index, attribute);
    std::map<std::string, int64_t> doubtful;
    for (int64_t record = 0; record < table.recordCount; ++record) {
        const std::string_view text = trimmed(cells.at(record).text);
        bool wasCorrected = false;
        for (auto [one, end] = byText.equal_range(text); one != end; ++one) {
            CUPEL_TRY(markIfRepeated(silver, *one->second, {index, record}));
            wasCorrected |= isLater(silver.deliveryOf(index), *one->second);
        }
        const auto repeated = state.sentAgain.find(attribute);
        if (wasCorrected && !text.empty() && !state.overlay.correctionOf(record, attribute) &&
            (repeated == state.sentAgain.end() || !repeated->second.test(record)))
            doubtful.try_emplace(std::string(text), record);
    }
    for (const auto& [text, record] : doubtful)
        state.doubts.push_back(
            {.problem = Problem::UnreadNote,
             .detail = tr("%1 was corrected in an earlier file, and comes again here").arg(inQuotes(toQString(text))),
             .cell = table.cellOf(record, attribute)});
    return cells.status();
}

/// A record whose key was corrected comes again under its wrong key, so it is looked for by the corrected cell.
Status markRepeatedKeys(Silver& silver, const std::vector<DecidedRecord>& all)
{
    std::map<QString, DecidedByText> byAttribute;
    for (const DecidedRecord& decided : all)
        if (decided.key.empty())
            byAttribute[decided.cells.front().first].emplace(decided.cells.front().second, &decided);
    for (const auto& [name, byText] : byAttribute) {
        for (const int index : silver.scope) {
            const auto isEarlier = [&](const auto& one) { return isLater(silver.deliveryOf(index), *one.second); };
            const int attribute = silver.tables[index].keys && std::ranges::any_of(byText, isEarlier)
                                      ? attributeNamed(silver.bronze->table(index), name)
                                      : -1;
            CUPEL_TRY(attribute < 0 ? Status() : markKeysOfTable(silver, index, attribute, byText));
        }
    }
    return {};
}

} // namespace

Result<std::vector<DecidedRecord>> decidedRecordsOf(const Silver& silver)
{
    std::vector<DecidedRecord> all;
    for (const int table : silver.scope) {
        const SilverTable& state = silver.tables[table];
        for (const Anchored& one : state.overlay.anchored) {
            if (one.decision->changesData() && one.record >= 0 && state.keys && !state.keys->unkeyed.test(one.record) &&
                silver.deliveryOf(table).withdrawnAt.isEmpty()) {
                CUPEL_ASSIGN(all.emplace_back(), decidedRecordOf(silver, table, one));
            }
        }
    }
    return all;
}

Status findSentAgain(Silver& silver, const std::vector<DecidedRecord>& elsewhere)
{
    CUPEL_ASSIGN(std::vector<DecidedRecord> all, decidedRecordsOf(silver));
    all.insert(all.end(), elsewhere.begin(), elsewhere.end());
    CUPEL_TRY(markRepeatedKeys(silver, all));
    std::multimap<uint32_t, const DecidedRecord*> byKey;
    Bitmap keys;
    for (const DecidedRecord& decided : all) {
        const std::lock_guard lock(silver.keyIndex->mutex);
        if (const std::optional<uint32_t> id = silver.keyIndex->keys.find(decided.key))
            keys.set(byKey.emplace(*id, &decided)->first);
    }
    for (const int table : silver.scope) {
        const KeyScanPtr& scan = silver.tables[table].keys;
        for (int64_t record = 0; scan && keys.any() && record < std::ssize(scan->keyIds); ++record)
            if (keys.test(scan->keyIds[record]))
                for (auto [decided, end] = byKey.equal_range(scan->keyIds[record]); decided != end; ++decided)
                    CUPEL_TRY(markIfRepeated(silver, *decided->second, {table, record}));
    }
    return {};
}

} // namespace cupel
