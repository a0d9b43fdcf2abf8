#include "core/silver/scans/missing_codes.h"

#include "core/base/word_list.h"
#include "core/silver/readers/column_reader.h"

#include <set>

namespace cupel {
namespace {

bool hasShapeOfCode(std::string_view text)
{
    static const Pattern code(WordList("codes of missing values").pattern().pattern());
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    const bool mayBe = digits.size() > 1 && digits[0] >= '3' && (digits[1] >= '7' || digits.size() == 5);
    return mayBe && code.matchesWhole(text);
}

/// 99.9 is likelier to be a result than 99.99.
double leastRatioFor(std::string_view code)
{
    return std::ranges::count_if(code, isDigit) > 3 ? 4 : 10;
}

std::optional<double> sizeOf(std::string_view text)
{
    bool isNumber = false;
    const double number = toQString(text).replace(',', '.').remove('<').toDouble(&isNumber);
    return isNumber ? std::optional(std::abs(number)) : std::nullopt;
}

} // namespace

Result<Bitmap> outlyingCodesIn(const ChunkStore& store, const Table& table, const Source& source)
{
    constexpr int64_t mostRecords = 20'000;

    InputCursor cells(store, table, source.cell);
    const std::vector<uint32_t>* own = table.recordsWithCell(source.cell.attribute);
    const auto forEachCell = [&](int64_t endRecord, const auto& visit) {
        const int64_t count = own ? std::ranges::lower_bound(*own, endRecord) - own->begin() : endRecord;
        for (int64_t i = 0; i < count; ++i)
            visit(own ? (*own)[i] : i, trimmed(cells.at(own ? (*own)[i] : i).text));
    };
    const int64_t sampled = std::min(mostRecords, table.recordCount);
    std::set<std::string, std::less<>> codes;
    forEachCell(sampled, [&](int64_t, std::string_view text) {
        if (hasShapeOfCode(text))
            codes.emplace(text);
    });
    double largest = 0;
    int64_t others = 0;
    forEachCell(codes.empty() ? 0 : sampled, [&](int64_t, std::string_view text) {
        if (const std::optional<double> size = codes.empty() || codes.contains(text) ? std::nullopt : sizeOf(text)) {
            largest = std::max(largest, *size);
            ++others;
            std::erase_if(codes, [&](const std::string& code) { return sizeOf(code) < largest * leastRatioFor(code); });
        }
    });
    Bitmap records;
    forEachCell(codes.empty() || others < 2 ? 0 : table.recordCount, [&](int64_t record, std::string_view text) {
        if (codes.contains(text))
            records.set(record);
    });
    CUPEL_TRY(cells.status());
    return records;
}

} // namespace cupel
