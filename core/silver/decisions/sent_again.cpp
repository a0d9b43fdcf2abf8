#include "core/silver/decisions/sent_again.h"

namespace cupel {
namespace {

struct Decided {
    int table;
    const Anchored* anchored;
};

/// The later table's attribute of that name, if its cell has the same text and is not corrected itself; or else -1.
Result<int> repeatOf(const Silver& silver, const Spans::Place& earlier, int attribute, const Spans::Place& later)
{
    const Table& table = silver.bronze->table(later.part);
    const int same = attributeNamed(table, silver.bronze->table(earlier.part).attributes[attribute].name);
    if (same < 0 || !hasCell(table, same, later.offset) ||
        silver.tables[later.part].overlay.correctionOf(later.offset, same))
        return -1;
    RecordCursor before = silver.bronze->cursor(earlier.part, attribute);
    RecordCursor after = silver.bronze->cursor(later.part, same);
    const bool isSame = trimmed(before.at(earlier.offset).text) == trimmed(after.at(later.offset).text);
    CUPEL_TRY(before.status());
    CUPEL_TRY(after.status());
    return isSame ? same : -1;
}

Status mark(Silver& silver, const Decided& decided, const Spans::Place& later)
{
    const Delivery& first = *silver.bronze->tables[decided.table].delivery;
    const Delivery& second = *silver.bronze->tables[later.part].delivery;
    if (first.vendor != second.vendor || std::tie(first.receivedAt, first.id) >= std::tie(second.receivedAt, second.id))
        return {};
    const Spans::Place earlier{decided.table, decided.anchored->record};
    const Table& table = silver.bronze->table(earlier.part);
    CUPEL_ASSIGN(int blamed, repeatOf(silver, earlier, decided.anchored->attribute, later));
    for (int slot = 0; decided.anchored->decision->kind == DecisionKind::Deletion && blamed >= 0 && slot < table.width;
         ++slot) {
        const int attribute = table.attributeAt(earlier.offset, slot);
        if (table.attributes[slot].kind != Attribute::Kind::Lane ||
            silver.tables[earlier.part].mappings[attribute].empty())
            continue;
        CUPEL_ASSIGN(const int same, repeatOf(silver, earlier, attribute, later));
        blamed = same < 0 ? -1 : blamed;
    }
    if (blamed >= 0)
        silver.tables[later.part].sentAgain[blamed].set(later.offset);
    return {};
}

} // namespace

Status findSentAgain(Silver& silver)
{
    std::multimap<uint32_t, Decided> byKey;
    Bitmap keys;
    for (const int table : silver.scope) {
        const SilverTable& state = silver.tables[table];
        for (const Anchored& one : state.overlay.anchored) {
            if (one.decision->changesData() && one.record >= 0 && state.keys && !state.keys->unkeyed.test(one.record) &&
                silver.bronze->tables[table].delivery->withdrawnAt.isEmpty())
                keys.set(byKey.emplace(state.keys->keyIds[one.record], Decided{table, &one})->first);
        }
    }
    for (const int table : silver.scope) {
        const KeyScanPtr& scan = silver.tables[table].keys;
        for (int64_t record = 0; scan && keys.any() && record < std::ssize(scan->keyIds); ++record)
            if (keys.test(scan->keyIds[record]))
                for (auto [decided, end] = byKey.equal_range(scan->keyIds[record]); decided != end; ++decided)
                    CUPEL_TRY(mark(silver, decided->second, {table, record}));
    }
    return {};
}

} // namespace cupel
