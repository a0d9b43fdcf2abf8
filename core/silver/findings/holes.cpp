#include "core/silver/findings/holes.h"

#include "core/base/word_list.h"

namespace cupel {
namespace {

enum class Filling : uint8_t { FewOrNone, Some, Full };

/// Text keeps NULL and N/A as they are, and a column that has nothing else is empty all the same.
Result<bool> hasOnlyMissingWords(const Silver& silver, int table, const ColumnScan& scan)
{
    static const MissingWords missing(MissingWords::usual() + '|' + WordList("words for nothing").entries().join('|'));
    if (scan.plan.type != DataType::String || !scan.plan.hasOnlyOneSource())
        return false;
    const Input& input = scan.plan.sources.front().cell;
    // Its words are at hand, and its cells may have to be fetched.
    if (const QStringList words = silver.tables[table].wordsOf(input.attribute); !words.isEmpty())
        return std::ranges::all_of(words, [](const QString& word) { return missing.contains(word.toStdString()); });
    InputCursor cells(*silver.bronze->store, silver.bronze->table(table), input);
    for (int64_t record = 0; record < silver.bronze->table(table).recordCount; ++record)
        if (const std::string_view text = trimmed(cells.at(record).text); !text.empty() && !missing.contains(text))
            return false;
    CUPEL_TRY(cells.status());
    return true;
}

Result<Filling> fillingOf(const Silver& silver, const Scope& delivery, int column)
{
    constexpr double fullShare = 0.9;
    Filling most = Filling::FewOrNone;
    for (const int index : delivery) {
        const ColumnScanPtr& scan = silver.tables[index].columns[column];
        if (!scan || (!scan->present.any() && scan->problems.empty()))
            continue;
        CUPEL_ASSIGN(const bool isEmpty, hasOnlyMissingWords(silver, index, *scan));
        const Table& table = silver.bronze->table(index);
        const bool isFull =
            scan->present.any() && (!table.resultOf.empty() || scan->present.count() >= fullShare * table.recordCount);
        const bool hasFew =
            table.resultOf.empty() && scan->problems.empty() &&
            scan->present.count() < (hasDate(scan->plan.type) ? 0.5 : 1 - fullShare) * table.recordCount;
        most = std::max(most, isEmpty || hasFew ? Filling::FewOrNone : isFull ? Filling::Full : Filling::Some);
    }
    return most;
}

/// Whether a feed's second file has a column in its header and nothing under it. If it has the keys of the
/// first, it only adds to them.
bool leavesColumnOut(const Silver& silver, int first, int second, int column)
{
    const SilverTable& own = silver.tables[second];
    const KeyScanPtr& earlier = silver.tables[first].keys;
    static const QRegularExpression ofRemarks = WordList("names of remarks").pattern();
    return !silver.columns[column]->name.contains(ofRemarks) && own.columns[column] &&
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
    // A workbook's sheets of one feed, such as one for each month, count as so many deliveries.
    std::map<std::pair<const Delivery*, int>, Scope> byDelivery;
    std::map<std::pair<const Delivery*, int64_t>, int> sheetsOfFeed;
    for (const int index : tables) {
        const BronzeTable& table = silver.bronze->tables[index];
        const int sheet = table.table->resultOf.empty() ? sheetsOfFeed[{table.delivery, table.entry->feedId}]++ : 0;
        byDelivery[{table.delivery, sheet}].push_back(index);
    }
    if (byDelivery.size() < 2)
        return {};
    std::vector<Scope> deliveries;
    for (auto& entry : byDelivery)
        deliveries.push_back(std::move(entry.second));
    const size_t width = silver.columns.size();
    const auto mayHaveHoles = [](const CanonicalColumn* own) {
        return !own->isKey && !own->isRequired && own->formula.isEmpty();
    };
    std::vector<Filling> fillings(deliveries.size() * width);
    CUPEL_TRY(parallelFor(deliveries.size(), [&](size_t i) -> Status {
        for (size_t column = 0; column < width; ++column) {
            CUPEL_ASSIGN(fillings[i * width + column], mayHaveHoles(silver.columns[column])
                                                           ? fillingOf(silver, deliveries[i], static_cast<int>(column))
                                                           : Filling::Some);
        }
        return {};
    }));
    for (int column = 0; column < std::ssize(silver.columns); ++column) {
        Scope filled;
        Scope lacking;
        for (size_t i = 0; i < deliveries.size(); ++i)
            if (const Filling filling = fillings[i * width + column]; filling != Filling::Some)
                (filling == Filling::Full ? filled : lacking).push_back(deliveries[i].front());
        if (lacking.empty() || filled.size() < leastShare * (deliveries.size() - 1) ||
            (filled.size() < leastFilled && !leavesColumnOut(silver, filled.front(), lacking.front(), column)))
            continue;
        for (const int table : lacking)
            silver.tables[table].doubts.push_back(
                {.problem = Problem::EmptyColumn,
                 .column = column,
                 .detail = counted(std::ssize(filled), tr("%1 other table fills"), tr("%1 other tables fill"))});
    }
    return {};
}

} // namespace cupel
