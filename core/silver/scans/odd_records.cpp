#include "core/base/word_list.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/header_values.h"
#include "core/silver/scans/table_scan.h"
#include "core/silver/values/dates.h"
#include "core/silver/values/formatting.h"

#include <cmath>
#include <numeric>
#include <set>

// The records that may be none, by their labels or their arithmetic.
namespace cupel {
namespace {

using RecordsByLabel = std::map<std::string, Bitmap, std::less<>>;

bool isMonthOrDay(std::string_view text)
{
    return isIsoDate(text) || kindOfHeader(toQString(trimmed(text))) <= HeaderValue::Month;
}

/// S00123.
bool isCode(std::string_view text)
{
    return text.find(' ') == std::string_view::npos && std::ranges::count_if(text, isDigit) > 2;
}

/// A bank's file marks its records D, and the line of counts after them T.
bool endsWithTrailer(RecordCursor& cells, int64_t recordCount)
{
    static const WordList marks("marks of trailers");
    if (recordCount < 3 || !marks.contains(trimmed(cells.at(recordCount - 1).text)))
        return false;
    const std::string last(cells.at(recordCount - 1).text);
    const std::string usual(cells.at(recordCount - 2).text);
    const int64_t first = std::max<int64_t>(1, recordCount - 30);
    for (int64_t record = first; record < recordCount - 2; ++record)
        if (cells.at(record).text != usual)
            return false;
    return usual != last && usual.size() == last.size() && (first < recordCount - 2 || cells.at(0).text == usual);
}

Result<RecordsByLabel> oddLabelsIn(const ChunkStore& store, const Table& table, int attribute)
{
    constexpr int64_t firstRead = 2000;
    constexpr int64_t lastRead = 30;
    constexpr size_t longestLabel = 60;
    static const Pattern anyOdd = WordList("labels of rows that are no records").quickPattern(R"(^%1(?: \(.*\))?:?$)");
    static const Pattern part = WordList("labels of parts").quickPattern("^%1");
    static const Pattern period = WordList("labels of longer periods").quickPattern("^%1$");
    static const NameTest isOfKinds("names of columns of kinds");
    const bool mayBeAny = !isOfKinds(table.attributes[attribute].name);
    RecordCursor cells(store, table, attribute);
    const bool isDated = table.recordCount > 0 && isMonthOrDay(cells.at(0).text);
    // Among codes such as AK, SD is one too.
    const std::string_view first = table.recordCount > 0 ? cells.at(0).text : "";
    const size_t shortestLabel = !first.empty() && first.size() <= 2 && std::ranges::all_of(first, isLetter) ? 3 : 1;
    const auto startsWithThree = [&](bool (*isSuch)(std::string_view)) {
        return table.recordCount > 3 &&
               std::ranges::all_of(std::array{0, 1, 2}, [&](int record) { return isSuch(cells.at(record).text); });
    };
    const bool isAllDated = isDated && startsWithThree(isMonthOrDay);
    const bool isNumbered = attribute == 0 && startsWithThree(isPlainDecimal) && cells.at(0).text == "1";
    const auto isOtherWords = [&](std::string_view text) {
        static const Pattern word(R"(^\pL{4,}(?:$|[ :]))");
        return (isAllDated || isNumbered) &&
               (word.isFoundIn(text) ||
                (isLetter(text.front()) && text.size() > 3 && std::ranges::none_of(text, isDigit))) &&
               !isMonthOrDay(text);
    };
    RecordsByLabel byLabel;
    int64_t filled = 0;
    int64_t odd = 0;
    for (int64_t record = 0; record < table.recordCount;
         record = record + 1 == firstRead ? std::max(firstRead, table.recordCount - lastRead) : record + 1) {
        const std::string_view text = trimmed(cells.at(record).text);
        filled += text.empty() ? 0 : 1;
        const bool mayBeLabel =
            text.size() >= shortestLabel && text.size() < longestLabel && (isDated || !isCode(text)) &&
            (!isDigit(text.front()) || text.back() >= 'a' || text.find_first_of("QH%") != std::string_view::npos);
        if ((attribute == 0 && hasStruckText(text)) ||
            (mayBeLabel && (part.isFoundIn(text) || (mayBeAny && anyOdd.isFoundIn(text)) ||
                            (isDated && period.isFoundIn(text)) || isOtherWords(text)))) {
            byLabel[std::string(text)].set(record);
            ++odd;
        }
    }
    if (attribute == 0 && endsWithTrailer(cells, table.recordCount)) {
        byLabel[std::string(trimmed(cells.at(table.recordCount - 1).text))].set(table.recordCount - 1);
        ++odd;
    }
    CUPEL_TRY(cells.status());
    // Where most rows are such, the table is one of statistics.
    return odd * 2 <= filled || (table.recordCount == 1 && attribute == 0) ? byLabel : RecordsByLabel();
}

/// Whether three or more neighbours on one side add up to the amount, or two with decimals. Small or round ones do so
/// by chance.
bool isSumOfNeighbours(std::span<const double> amounts, int64_t whole, int step)
{
    constexpr int mostParts = 12;
    double sum = 0;
    int uneven = 0;
    const bool isAtEnd = whole == (step > 0 ? 0 : std::ssize(amounts) - 1);
    for (int parts = 1; parts <= mostParts && amounts[whole] >= (isAtEnd ? 30 : 200); ++parts) {
        const int64_t record = whole + int64_t{parts} * step;
        if (record < 0 || record >= std::ssize(amounts) || amounts[record] <= 0)
            break;
        sum += amounts[record];
        uneven += std::fmod(amounts[record], 10) == 0 ? 0 : 1;
        if (parts > (std::fmod(sum, 1) == 0 ? 2 : 1) &&
            ((uneven > 1 && sum >= 200) || parts == std::ssize(amounts) - 1) && std::abs(sum - amounts[whole]) < 0.001)
            return true;
    }
    return false;
}

/// The sums that divide the whole list into two groups or more; or none. Small ones do so by chance.
Bitmap sumsOfGroups(std::span<const double> amounts)
{
    Bitmap sums;
    double sum = 0;
    int parts = 0;
    for (size_t record = 0; record < amounts.size(); ++record) {
        const bool isSum = parts > 1 && sum >= 10 && std::abs(sum - amounts[record]) < 0.001;
        if (isSum)
            sums.set(record);
        sum = isSum ? 0 : sum + amounts[record];
        parts = isSum ? 0 : parts + 1;
    }
    return parts == 0 && sums.count() > 1 ? sums : Bitmap();
}

/// Whether the last amount is the mean of three or more that lie well apart, to the cent.
bool endsWithMean(std::span<const double> amounts)
{
    const std::span<const double> parts = amounts.first(amounts.size() - 1);
    const auto hasDecimals = [](double amount) { return std::fmod(amount, 1) != 0; };
    if (parts.size() < 3 || std::ranges::count(parts, amounts.back()) > 0 || std::ranges::none_of(parts, hasDecimals))
        return false;
    const double mean = std::reduce(parts.begin(), parts.end()) / static_cast<double>(parts.size());
    return std::ranges::max(parts) - std::ranges::min(parts) >= 5 && std::abs(mean - amounts.back()) < 0.0051;
}

/// Whether the amount under an outline's number such as 2 is the sum of those under 2.1 and 2.2.
bool isSumOfOutline(std::span<const double> amounts, std::span<const std::string> labels, size_t whole)
{
    const std::string stem = labels[whole] + '.';
    double sum = 0;
    int parts = 0;
    for (size_t record = whole + 1; record < labels.size() && labels[record].starts_with(stem); ++record) {
        if (labels[record].find('.', stem.size()) == std::string::npos) {
            sum += amounts[record];
            ++parts;
        }
    }
    return parts > 1 && sum != 0 && std::abs(sum - amounts[whole]) < 0.001;
}

/// Whether the amount is the sum of those under it that have no label, as that of a split payment is.
bool isSumOfUnlabelled(std::span<const double> amounts, std::span<const std::string> labels, size_t whole)
{
    constexpr double leastTelling = 20;
    double sum = 0;
    size_t record = whole + 1;
    for (; record < labels.size() && labels[record].empty(); ++record)
        sum += amounts[record];
    return !labels[whole].empty() && record > whole + 2 && std::abs(sum) >= leastTelling &&
           std::abs(sum - amounts[whole]) < 0.001;
}

/// In a short list of names and their amounts, those that have the sums of their neighbours, as a country above its
/// regions has.
Result<RecordsByLabel> wholesIn(const ChunkStore& store, const Table& table, int ofLabels,
                                const RecordsByLabel& labelled)
{
    constexpr int64_t mostRecords = 100;
    if (table.recordCount > mostRecords || table.width < 2 || !table.resultOf.empty() || table.arrangement)
        return {};
    RecordCursor first(store, table, ofLabels);
    std::vector<std::string> labels;
    for (int64_t record = 0; record < table.recordCount; ++record)
        labels.emplace_back(trimmed(first.at(record).text));
    CUPEL_TRY(first.status());
    const auto isName = [](const std::string& label) { return !label.empty() && std::ranges::none_of(label, isDigit); };
    const auto startsOutline = [](const std::string& a, const std::string& b) { return b.starts_with(a + '.'); };
    const bool areNames = std::ranges::all_of(labels, isName);
    const bool hasGaps = ofLabels == 0 && std::ranges::count(labels, "") > 1;
    if (!hasGaps &&
        ((!areNames && (ofLabels > 0 || std::ranges::adjacent_find(labels, startsOutline) == labels.end())) ||
         std::set(labels.begin(), labels.end()).size() < labels.size()))
        return {};
    std::vector<std::vector<double>> lanes;
    for (int slot = ofLabels + 1; slot < table.width; ++slot) {
        RecordCursor cells(store, table, slot);
        std::vector<double> amounts;
        for (int64_t record = 0; record < table.recordCount; ++record)
            amounts.push_back(amountIn(cells.at(record).text, '.').value_or(Amount()).value);
        CUPEL_TRY(cells.status());
        if (std::ranges::count(amounts, 0) * 2 < table.recordCount)
            lanes.push_back(std::move(amounts));
    }
    RecordsByLabel wholes;
    // A grand total does not count the subtotals before it, nor a row such as "of which".
    const auto endsWithGrandTotal = [&](const std::vector<double>& amounts) {
        double sum = 0;
        for (size_t record = 0; record + 1 < amounts.size(); ++record)
            sum += wholes.contains(labels[record]) || labelled.contains(labels[record]) ? 0 : amounts[record];
        return !(wholes.empty() && labelled.empty()) && std::abs(sum - amounts.back()) < 0.001;
    };
    std::vector<Bitmap> groupSums;
    std::ranges::transform(lanes, std::back_inserter(groupSums), sumsOfGroups);
    for (int64_t record = 0; record < table.recordCount; ++record) {
        const auto addsUp = [&](const std::vector<double>& amounts) {
            return hasGaps    ? isSumOfUnlabelled(amounts, labels, record)
                   : areNames ? groupSums[&amounts - lanes.data()].test(record) ||
                                    isSumOfNeighbours(amounts, record, 1) || isSumOfNeighbours(amounts, record, -1) ||
                                    (record == table.recordCount - 1 &&
                                     (std::ranges::all_of(lanes, endsWithMean) || endsWithGrandTotal(amounts)))
                              : isSumOfOutline(amounts, labels, record);
        };
        if (!lanes.empty() && std::ranges::count_if(lanes, addsUp) * 2 >= std::ssize(lanes))
            wholes[hasGaps ? "" : labels[record]].set(record);
    }
    return wholes;
}

/// In a table that has each of a few labels equally often, the one whose amounts are those of all the others, as the
/// T among the sexes F and M.
Result<RecordsByLabel> marginIn(const ChunkStore& store, const Table& table, int ofLabels)
{
    constexpr int64_t mostRecords = 2000;
    constexpr int64_t mostLabels = 12;
    if (table.recordCount < 6 || table.recordCount > mostRecords)
        return {};
    RecordCursor labels(store, table, ofLabels);
    const std::string first(trimmed(labels.at(0).text));
    int64_t share = 0;
    for (int64_t record = 0; record < table.recordCount; ++record)
        share += trimmed(labels.at(record).text) == first ? 1 : 0;
    if (share < 2 || table.recordCount % share != 0 || table.recordCount > share * mostLabels)
        return labels.status().map([] { return RecordsByLabel(); });
    RecordsByLabel byLabel;
    for (int64_t record = 0; record < table.recordCount; ++record) {
        byLabel[std::string(trimmed(labels.at(record).text))].set(record);
    }
    CUPEL_TRY(labels.status());
    const auto hasItsShare = [&](const auto& entry) { return entry.second.count() == share; };
    if (byLabel.size() < 3 || !std::ranges::all_of(byLabel, hasItsShare))
        return {};
    for (int slot = ofLabels + 1; slot < table.width; ++slot) {
        RecordCursor cells(store, table, slot);
        // The nth record of each label is of the nth group.
        std::vector<double> sums(share);
        std::map<std::string_view, std::vector<double>> amounts;
        for (const auto& entry : byLabel) {
            std::vector<double>& own = amounts[entry.first];
            entry.second.forEach([&](int64_t record) {
                own.push_back(amountIn(cells.at(record).text, '.').value_or(Amount()).value);
                sums[own.size() - 1] += own.back();
            });
        }
        CUPEL_TRY(cells.status());
        const auto isHalfOf = [](double amount, double sum) {
            return amount >= 20 && std::abs(amount * 2 - sum) < 0.002;
        };
        for (const auto& [label, own] : amounts)
            if (!label.empty() && std::ranges::equal(own, sums, isHalfOf) &&
                std::ranges::min(own) != std::ranges::max(own))
                return RecordsByLabel{*byLabel.find(label)};
    }
    return {};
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
                // The names may follow their codes.
                CUPEL_ASSIGN(RecordsByLabel wholes,
                             slot < 2 ? wholesIn(store, table, slot, labelled) : RecordsByLabel());
                if (wholes.empty() && labelled.empty() && table.resultOf.empty()) {
                    CUPEL_ASSIGN(wholes, marginIn(store, table, slot));
                }
                for (const auto& [label, records] : wholes)
                    all.push_back({slot, toQString(label), records, true});
            }
            return all;
        }();
    });
    return m_odd;
}

} // namespace cupel
