#include "core/silver/scans/missing_codes.h"

#include "core/base/word_list.h"
#include "core/silver/readers/column_reader.h"

#include <set>

namespace cupel {
namespace {

bool hasShapeOfCode(std::string_view text)
{
    static const Pattern code = WordList("codes of missing values").quickPattern();
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    const bool mayBe = digits.size() > 1 && ((digits[0] >= '6' && digits[1] >= '7') ||
                                             (digits.size() == 5 && std::ranges::all_of(digits, isDigit)));
    return mayBe && code.matchesWhole(text);
}

/// 99.9 is likelier to be a result than 99.99. No bearing is as much as 999.
double leastRatioFor(std::string_view code, const Attribute& attribute)
{
    static const NameTest isOfBearings("names of bearings");
    return code == "999" && isOfBearings(attribute.name) ? 2 : std::ranges::count_if(code, isDigit) > 3 ? 4 : 10;
}

std::optional<double> sizeOf(std::string_view text)
{
    bool isNumber = false;
    const double number = toQString(text).replace(',', '.').remove('<').toDouble(&isNumber);
    return isNumber ? std::optional(std::abs(number)) : std::nullopt;
}

using Codes = std::set<std::string, std::less<>>;

class SourceCells {
public:
    SourceCells(const ChunkStore& store, const Table& table, const Source& source)
        : m_cells(store, table, source.cell), m_own(table.recordsWithCell(source.cell.attribute)),
          m_recordCount(table.recordCount)
    {
    }

    void forFirst(const auto& visit)
    {
        forEach(std::min<int64_t>(20'000, m_recordCount), [&](int64_t, std::string_view text) { visit(text); });
    }

    Result<Bitmap> recordsWith(const Codes& codes)
    {
        Bitmap records;
        forEach(codes.empty() ? 0 : m_recordCount, [&](int64_t record, std::string_view text) {
            if (codes.contains(text))
                records.set(record);
        });
        CUPEL_TRY(m_cells.status());
        return records;
    }

private:
    void forEach(int64_t endRecord, const auto& visit)
    {
        const int64_t count = m_own ? std::ranges::lower_bound(*m_own, endRecord) - m_own->begin() : endRecord;
        for (int64_t i = 0; i < count; ++i) {
            const int64_t record = m_own ? (*m_own)[i] : i;
            visit(record, trimmed(m_cells.at(record).text));
        }
    }

    InputCursor m_cells;
    const std::vector<uint32_t>* m_own;
    int64_t m_recordCount;
};

} // namespace

Result<Bitmap> outlyingCodesIn(const ChunkStore& store, const Table& table, const Source& source)
{
    SourceCells cells(store, table, source);
    Codes codes;
    cells.forFirst([&](std::string_view text) {
        if (hasShapeOfCode(text))
            codes.emplace(text);
    });
    int64_t others = 0;
    if (!codes.empty())
        cells.forFirst([&](std::string_view text) {
            const std::optional<double> size = codes.empty() || codes.contains(text) ? std::nullopt : sizeOf(text);
            others += size ? 1 : 0;
            std::erase_if(codes, [&](const std::string& code) {
                return sizeOf(code) < size.value_or(0) * leastRatioFor(code, table.attributes[source.cell.attribute]);
            });
        });
    return cells.recordsWith(others < 2 ? Codes() : codes);
}

Result<Bitmap> placeholderDatesIn(const ChunkStore& store, const Table& table, const Source& source)
{
    static const Pattern placeholder = WordList("dates that stand for none").quickPattern("^%1(?:$|[ T])");
    SourceCells cells(store, table, source);
    Codes codes;
    cells.forFirst([&](std::string_view text) {
        if (text.substr(0, 12).find("20") == std::string_view::npos && placeholder.isFoundIn(text))
            codes.emplace(text);
    });
    return cells.recordsWith(codes);
}

} // namespace cupel
