#include "core/advise/steps/record_sample.h"

#include "core/base/text.h"

namespace cupel {

std::map<uint32_t, int64_t> RecordSample::countsOf(int slot) const
{
    std::map<uint32_t, int64_t> counts;
    for (const uint32_t id : cells[slot])
        if (id != 0)
            ++counts[id];
    return counts;
}

double RecordSample::shareOf(int slot, const std::function<bool(std::string_view)>& fits) const
{
    double filled = 0;
    double fitting = 0;
    for (const auto& [id, count] : countsOf(slot)) {
        filled += static_cast<double>(count);
        fitting += fits(texts[id]) ? static_cast<double>(count) : 0;
    }
    return filled == 0 ? 0 : fitting / filled;
}

Result<RecordSample> sampleRecords(const Bronze& bronze, int table)
{
    constexpr int64_t mostRecords = 5000;
    constexpr int64_t mostCells = 400'000;
    const Table& whole = bronze.table(table);
    RecordSample sample;
    sample.size = std::min({whole.recordCount, mostRecords, mostCells / std::max(1, whole.width)});
    sample.texts.intern("");
    for (int slot = 0; slot < whole.width; ++slot) {
        RecordCursor cursor = bronze.cursor(table, slot);
        std::vector<uint32_t>& ids = sample.cells.emplace_back();
        for (int64_t record = 0; record < sample.size; ++record) {
            if (slot == whole.parts.value)
                cursor = bronze.cursor(table, whole.resultOf[record]);
            ids.push_back(sample.texts.intern(trimmed(cursor.at(record).text)));
            CUPEL_TRY(cursor.status());
        }
    }
    return sample;
}

} // namespace cupel
