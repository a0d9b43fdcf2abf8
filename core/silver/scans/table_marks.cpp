#include "core/base/interner.h"
#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/read/layout/sums.h"
#include "core/silver/scans/table_scan.h"

#include <bitset>
#include <unordered_map>

namespace cupel {

// What a table's cells show of its records, whatever its mappings.

namespace {

/// Empty unless the attribute holds nothing but flags, or the results of a long table as they are printed.
Result<Bitmap> nonDetectsIn(const ChunkStore& store, const Table& table, const Input& input)
{
    static const WordList usual("marks of non detects");
    static const WordList yes("true");
    static const WordList no("false");
    const std::optional<bool> answer = answerOfNonDetects(table.attributes[input.attribute]);
    const WordList& marks = !answer ? usual : *answer ? yes : no;
    constexpr size_t longestFlag = 50;
    constexpr int64_t recordsToFindOne = 5000;
    static const NameTest isOfResults("names of reported results");
    const bool holdsResults = table.parts.value >= 0 && isOfResults(table.attributes[input.attribute].name);
    InputCursor cells(store, table, input);
    std::string lastMark;
    Bitmap marked;
    for (int64_t record = 0; record < table.recordCount && (record < recordsToFindOne || marked.any()); ++record) {
        const std::string_view text = trimmed(cells.at(record).text);
        if (!text.empty() && isSameText(text, lastMark)) {
            marked.set(record);
            continue;
        }
        if (!holdsResults && (text.size() > longestFlag || std::ranges::any_of(text, isDigit)))
            return Bitmap();
        if (!text.empty() &&
            (marks.contains(text) || usual.contains(text) || (holdsResults && text.starts_with('<')))) {
            marked.set(record);
            lastMark = text;
        }
    }
    CUPEL_TRY(cells.status());
    return marked;
}

/// Nothing for an attribute that has a number other than a multiplier or a code, and an empty list for one with many
/// words.
Result<std::optional<QStringList>> fewWordsIn(const ChunkStore& store, const Table& table, const Input& input)
{
    constexpr size_t mostWords = 40;
    static const MissingWords missing;
    const bool holdsMultipliers =
        isNamedForMultipliers(table.attributes[input.attribute]) || isNamedForCodes(table.attributes[input.attribute]);
    InputCursor cells(store, table, input);
    std::vector<std::string> seen;
    // By their hashes, which spares most new words the search.
    std::bitset<1024> maybeSeen;
    // The top of a long table tells enough, unless it has just one unit or no flag yet.
    constexpr int64_t topRecords = 5000;
    for (int64_t record = 0; record < table.recordCount && seen.size() <= (record < topRecords ? mostWords : 2);
         ++record) {
        const std::string_view text = trimmed(cells.at(record).text);
        const size_t bit = hashText(text) % maybeSeen.size();
        if (text.empty() ||
            (maybeSeen[bit] &&
             std::ranges::any_of(seen, [&](const std::string& word) { return isSameText(word, text); })) ||
            missing.contains(text))
            continue;
        if (!holdsMultipliers && (isPlainDecimal(text) || isValue(kindOf(text))))
            return std::nullopt;
        seen.reserve(mostWords + 1);
        seen.emplace_back(text);
        maybeSeen.set(bit);
    }
    CUPEL_TRY(cells.status());
    QStringList words;
    if (seen.size() > mostWords)
        return words;
    std::ranges::sort(seen);
    words.reserve(std::ssize(seen));
    std::ranges::transform(seen, std::back_inserter(words), toQString);
    return words;
}

bool hasPartsOfDate(std::string_view value)
{
    return std::ranges::count_if(value.substr(1), [](char c) { return c == '-' || c == '/'; }) == 2 ||
           (std::ranges::count(value, '.') == 2 && value.find('.') + 3 >= value.rfind('.'));
}

/// Saving a file again may turn 1,200.50 into 1200.5, and 2025-07-04 into 4/7/2025.
uint64_t fingerprintOf(std::string_view cell)
{
    if (!isValue(kindOf(cell)))
        return hashText(foldCase(cell));
    const std::string_view fromName = cell.substr(std::ranges::find_if(cell, isLetter) - cell.begin());
    const int month = monthNamed(fromName.substr(0, std::ranges::find_if_not(fromName, isLetter) - fromName.begin()));
    const bool isDate = month > 0 || hasPartsOfDate(cell);
    uint64_t sum = month > 0 ? hashText(std::to_string(month)) : 0;
    std::string digits;
    const auto add = [&] {
        digits.erase(0, digits.find_first_not_of('0'));
        sum += digits.empty() ? 0 : hashText(std::exchange(digits, {}));
    };
    for (const char c : isDate ? cell : withoutTrailingZeros(cell)) {
        if (isDigit(c) || (c == '-' && !isDate))
            digits += c;
        else if (isDate)
            add();
    }
    add();
    return sum;
}

Status addPrints(RecordCursor cells, Fingerprints& prints)
{
    constexpr int64_t mostRecordsToAddUp = 20'000;
    ColumnPrint column;
    std::optional<uint64_t> first;
    bool varies = false;
    for (int64_t record = 0; record < std::ssize(prints.records); ++record) {
        const std::string_view text = trimmed(cells.at(record).text);
        if (text.empty())
            continue;
        const uint64_t print = fingerprintOf(text);
        if (!first) {
            first = print;
            column.hasWords = !isValue(kindOf(text));
            column.hasDates = !column.hasWords && hasPartsOfDate(text);
        }
        varies |= print != first;
        column.sum += print;
        if (std::ssize(prints.records) <= mostRecordsToAddUp && !column.hasWords && !column.hasDates)
            column.total += amountIn(text, '.').value_or(Amount()).value;
        prints.records[record] += print;
        prints.figures[record] += column.hasWords ? 0 : print;
    }
    if (varies)
        prints.varying.push_back(column);
    return cells.status();
}

/// Whether it only numbers the lines, and so differs when a file is sorted or added to.
bool countsLines(RecordCursor cells, int64_t recordCount)
{
    int64_t record = 0;
    while (record < recordCount && trimmed(cells.at(record).text) == std::to_string(record + 1))
        ++record;
    return record == recordCount && recordCount > 2;
}

/// A page that was pasted twice is a run of different records that comes again in the same order.
void findRepeatedRun(Fingerprints& prints)
{
    constexpr int64_t leastRun = 3;
    constexpr int64_t mostRecords = 200'000;
    const std::vector<uint64_t>& all = prints.records;
    std::unordered_map<uint64_t, int64_t> firstOf;
    int64_t run = 0;
    int64_t last = -1;
    for (int64_t record = 0; record < std::min(mostRecords, std::ssize(all)); ++record) {
        const int64_t first = firstOf.try_emplace(all[record], record).first->second;
        run = first == record ? 0 : first == last + 1 ? run + 1 : 1;
        last = first;
        if (run >= leastRun && run > prints.repeatedCount) {
            prints.repeatedRun = record - run + 1;
            prints.repeatedCount = run;
        }
    }
    // Where a table has few different records, runs repeat by chance.
    if (std::ssize(firstOf) * 2 < std::min(mostRecords, std::ssize(all)))
        prints.repeatedRun = -1;
}

} // namespace

bool isNamedForMultipliers(const Attribute& attribute)
{
    static const NameTest isOfMultipliers("names of columns of multipliers");
    return isOfMultipliers(attribute.name);
}

bool isNamedForCodes(const Attribute& attribute)
{
    static const NameTest isOfCodes("names of columns of codes");
    return isOfCodes(attribute.name);
}

std::optional<bool> answerOfNonDetects(const Attribute& attribute)
{
    static const NameTest isOfDetects("names of columns of detects");
    static const NameTest isOfNonDetects("names of columns of non detects");
    if (isOfNonDetects(attribute.name))
        return true;
    return isOfDetects(attribute.name) ? std::optional(false) : std::nullopt;
}

const Result<std::map<int, Bitmap>>& TableScan::nonDetectMarks(const ChunkStore& store, const Table& table) const
{
    std::call_once(m_marksOnce, [&] {
        m_marks = [&]() -> Result<std::map<int, Bitmap>> {
            std::map<int, Bitmap> all;
            for (int attribute = 0; attribute < table.width; ++attribute) {
                if (!table.attributes[attribute].isInTable() || table.attributes[attribute].filled == 0 ||
                    attribute == table.parts.value)
                    continue;
                CUPEL_ASSIGN(Bitmap marked, nonDetectsIn(store, table, corrections.inputOf(table, attribute)));
                if (marked.any())
                    all[attribute] = std::move(marked);
            }
            return all;
        }();
    });
    return m_marks;
}

const Result<WordsByAttribute>& TableScan::fewWords(const ChunkStore& store, const Table& table) const
{
    std::call_once(m_wordsOnce, [&] {
        m_words = [&]() -> Result<WordsByAttribute> {
            WordsByAttribute all;
            for (int attribute = 0; attribute < table.width; ++attribute) {
                if (table.attributes[attribute].servesLayout || table.attributes[attribute].filled == 0)
                    continue;
                CUPEL_ASSIGN(const auto words, fewWordsIn(store, table, corrections.inputOf(table, attribute)));
                if (words)
                    all[attribute] = *words;
            }
            return all;
        }();
    });
    return m_words;
}

const Result<Fingerprints>& TableScan::fingerprints(const ChunkStore& store, const Table& table) const
{
    static const NameTest isStamp("stamps of exports");
    std::call_once(m_fingerprintsOnce, [&] {
        m_fingerprints = [&]() -> Result<Fingerprints> {
            Fingerprints prints{std::vector<uint64_t>(table.recordCount), std::vector<uint64_t>(table.recordCount)};
            for (int attribute = 0; attribute < table.width; ++attribute)
                if (table.attributes[attribute].kind != Attribute::Kind::Constant &&
                    !isStamp(table.attributes[attribute].name) &&
                    (attribute > 0 || table.width < 4 ||
                     !countsLines(RecordCursor(store, table, attribute), table.recordCount)))
                    CUPEL_TRY(addPrints(RecordCursor(store, table, attribute), prints));
            findRepeatedRun(prints);
            return prints;
        }();
    });
    return m_fingerprints;
}

} // namespace cupel
