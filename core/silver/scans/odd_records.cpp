#include "core/base/pattern.h"
#include "core/base/word_list.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/header_values.h"
#include "core/silver/scans/table_scan.h"

#include <cmath>

// The records that may be none, by their labels or their arithmetic.
namespace cupel {
namespace {

using RecordsByLabel = std::map<std::string, Bitmap, std::less<>>;

bool isMonthOrDay(std::string_view text)
{
    return kindOfHeader(toQString(trimmed(text))) <= HeaderValue::Month;
}

Result<RecordsByLabel> oddLabelsIn(const ChunkStore& store, const Table& table, int attribute)
{
    constexpr int64_t firstRead = 2000;
    constexpr int64_t lastRead = 30;
    constexpr size_t longestLabel = 60;
    // RE2 takes a tenth of the time, and a table has many labels.
    const auto quick = [](const char* list, const char* frame) {
        return Pattern("(?i)" + WordList(list).pattern(frame).pattern());
    };
    static const Pattern anyOdd = quick("labels of rows that are no records", "^%1:?$");
    static const Pattern part = quick("labels of parts", "^%1");
    static const Pattern period = quick("labels of longer periods", "^%1$");
    static const NameTest isOfKinds("names of columns of kinds");
    const bool mayBeAny = !isOfKinds(table.attributes[attribute].name);
    RecordCursor cells(store, table, attribute);
    const bool isDated = table.recordCount > 0 && isMonthOrDay(cells.at(0).text);
    const bool isAllDated =
        isDated && table.recordCount > 3 && isMonthOrDay(cells.at(1).text) && isMonthOrDay(cells.at(2).text);
    const auto isOtherWords = [](std::string_view text) {
        return isLetter(text.front()) && text.find(' ') != std::string_view::npos &&
               std::ranges::none_of(text, isDigit) && !isMonthOrDay(text);
    };
    RecordsByLabel byLabel;
    int64_t filled = 0;
    int64_t odd = 0;
    for (int64_t record = 0; record < table.recordCount;
         record = record + 1 == firstRead ? std::max(firstRead, table.recordCount - lastRead) : record + 1) {
        const std::string_view text = trimmed(cells.at(record).text);
        filled += text.empty() ? 0 : 1;
        if (!text.empty() && text.size() < longestLabel &&
            (!isDigit(text.front()) || text.back() >= 'a' || text.find_first_of("QH") != std::string_view::npos) &&
            (part.isFoundIn(text) || (mayBeAny && anyOdd.isFoundIn(text)) || (isDated && period.isFoundIn(text)) ||
             (isAllDated && isOtherWords(text)))) {
            byLabel[std::string(text)].set(record);
            ++odd;
        }
    }
    CUPEL_TRY(cells.status());
    // Where most rows are such, the table is one of statistics.
    return odd * 2 <= filled ? byLabel : RecordsByLabel();
}

/// Whether three or more neighbours on one side add up to the amount. Small or round ones do so by chance.
bool isSumOfNeighbours(std::span<const double> amounts, int64_t whole, int step)
{
    constexpr int mostParts = 12;
    double sum = 0;
    int uneven = 0;
    for (int parts = 1; parts <= mostParts && amounts[whole] >= 200; ++parts) {
        const int64_t record = whole + int64_t{parts} * step;
        if (record < 0 || record >= std::ssize(amounts) || amounts[record] <= 0)
            break;
        sum += amounts[record];
        uneven += std::fmod(amounts[record], 10) == 0 ? 0 : 1;
        if (parts > 2 && uneven > 1 && std::abs(sum - amounts[whole]) < 0.001)
            return true;
    }
    return false;
}

/// In a short list of names and their amounts, those that have the sums of their neighbours, as a country above its
/// regions has.
Result<RecordsByLabel> wholesIn(const ChunkStore& store, const Table& table)
{
    constexpr int64_t mostRecords = 100;
    if (table.recordCount > mostRecords || table.width < 2 || !table.resultOf.empty() || table.arrangement)
        return {};
    RecordCursor labels(store, table, 0);
    std::map<std::string, int> uses;
    for (int64_t record = 0; record < table.recordCount; ++record)
        if (const std::string_view label = trimmed(labels.at(record).text);
            label.empty() || std::ranges::any_of(label, isDigit) || ++uses[std::string(label)] > 1)
            return labels.status().map([] { return RecordsByLabel(); });
    std::vector<std::vector<double>> lanes;
    for (int slot = 1; slot < table.width; ++slot) {
        RecordCursor cells(store, table, slot);
        std::vector<double> amounts;
        for (int64_t record = 0; record < table.recordCount; ++record)
            amounts.push_back(amountIn(cells.at(record).text, '.').value_or(Amount()).value);
        CUPEL_TRY(cells.status());
        if (std::ranges::count(amounts, 0) * 2 < table.recordCount)
            lanes.push_back(std::move(amounts));
    }
    RecordsByLabel wholes;
    for (int64_t record = 0; record < table.recordCount; ++record) {
        for (const int step : {1, -1}) {
            const auto addsUp = [&](const auto& amounts) { return isSumOfNeighbours(amounts, record, step); };
            if (!lanes.empty() && std::ranges::count_if(lanes, addsUp) * 2 >= std::ssize(lanes))
                wholes[std::string(trimmed(labels.at(record).text))].set(record);
        }
    }
    CUPEL_TRY(labels.status());
    return wholes;
}

} // namespace

const Result<std::vector<OddRecords>>& TableScan::oddRecords(const ChunkStore& store, const Table& table) const
{
    constexpr int mostSlots = 4;
    std::call_once(m_oddOnce, [&] {
        m_odd = [&]() -> Result<std::vector<OddRecords>> {
            std::vector<OddRecords> all;
            for (int slot = 0; slot < std::min(mostSlots, table.width); ++slot) {
                if (!table.attributes[slot].isInTable() || table.attributes[slot].servesLayout)
                    continue;
                CUPEL_ASSIGN(const RecordsByLabel labelled, oddLabelsIn(store, table, slot));
                for (const auto& [label, records] : labelled)
                    all.push_back({slot, toQString(label), records});
                CUPEL_ASSIGN(const RecordsByLabel wholes, slot == 0 ? wholesIn(store, table) : RecordsByLabel());
                for (const auto& [label, records] : wholes)
                    all.push_back({slot, toQString(label), records, true});
            }
            return all;
        }();
    });
    return m_odd;
}

} // namespace cupel
