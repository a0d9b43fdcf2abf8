#include "core/silver/findings/holes.h"

#include "core/base/word_list.h"

namespace cupel {
namespace {

enum class Filling : uint8_t { None, Some, Full };

/// Text keeps NULL and N/A as they are, and a column that has nothing else is empty all the same.
Result<bool> hasOnlyMissingWords(const Silver& silver, int table, const ColumnScan& scan)
{
    static const MissingWords missing(MissingWords::usual() + '|' + WordList("words for nothing").entries().join('|'));
    if (scan.plan.type != DataType::String || !scan.plan.hasOnlyOneSource())
        return false;
    InputCursor cells(*silver.bronze->store, silver.bronze->table(table), scan.plan.sources.front().cell);
    for (int64_t record = 0; record < silver.bronze->table(table).recordCount; ++record)
        if (const std::string_view text = trimmed(cells.at(record).text); !text.empty() && !missing.contains(text))
            return false;
    CUPEL_TRY(cells.status());
    return true;
}

Result<Filling> fillingOf(const Silver& silver, const Scope& delivery, int column)
{
    constexpr double fullShare = 0.9;
    Filling most = Filling::None;
    for (const int index : delivery) {
        const ColumnScanPtr& scan = silver.tables[index].columns[column];
        if (!scan || (!scan->present.any() && scan->problems.empty()))
            continue;
        CUPEL_ASSIGN(const bool isEmpty, hasOnlyMissingWords(silver, index, *scan));
        const Table& table = silver.bronze->table(index);
        const bool isFull =
            scan->present.any() && (!table.resultOf.empty() || scan->present.count() >= fullShare * table.recordCount);
        most = std::max(most, isEmpty ? Filling::None : isFull ? Filling::Full : Filling::Some);
    }
    return most;
}

/// Whether a feed's second file has a column of numbers in its header and nothing under it. If it has the keys of the
/// first, it only adds to them.
bool leavesNumbersOut(const Silver& silver, int first, int second, int column)
{
    const SilverTable& own = silver.tables[second];
    const KeyScanPtr& earlier = silver.tables[first].keys;
    return isNumeric(silver.columns[column]->type) && own.columns[column] &&
           silver.bronze->tables[first].entry->feedId == silver.bronze->tables[second].entry->feedId &&
           std::min(silver.bronze->table(first).recordCount, silver.bronze->table(second).recordCount) > 1 &&
           !(own.keys && earlier && std::ranges::count(earlier->keyIds, own.keys->keyIds.front()) > 0);
}

} // namespace

/// Four in five of the other deliveries, and three at least, must fill the column. Where all are from one vendor, two
/// are enough.
Status addHoles(Silver& silver, const Scope& tables)
{
    const size_t leastFilled = silver.vendors().size() == 1 ? 2 : 3;
    constexpr double leastShare = 0.8;
    std::map<const Delivery*, Scope> deliveries;
    for (const int table : tables)
        deliveries[&silver.deliveryOf(table)].push_back(table);
    for (int column = 0; deliveries.size() > 1 && column < std::ssize(silver.columns); ++column) {
        if (const CanonicalColumn& own = *silver.columns[column]; own.isKey || own.isRequired || !own.formula.isEmpty())
            continue;
        Scope filled;
        Scope lacking;
        for (const auto& [delivery, own] : deliveries) {
            CUPEL_ASSIGN(const Filling filling, fillingOf(silver, own, column));
            if (filling != Filling::Some)
                (filling == Filling::Full ? filled : lacking).push_back(own.front());
        }
        if (lacking.empty() || filled.size() < leastShare * (deliveries.size() - 1) ||
            (filled.size() < leastFilled && !leavesNumbersOut(silver, filled.front(), lacking.front(), column)))
            continue;
        for (const int table : lacking)
            silver.tables[table].doubts.push_back(
                {.problem = Problem::EmptyColumn,
                 .column = column,
                 .detail = counted(std::ssize(filled), tr("%1 other file fills"), tr("%1 other files fill"))});
    }
    return {};
}

} // namespace cupel
