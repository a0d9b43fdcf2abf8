#pragma once

#include "core/base/interner.h"
#include "core/bronze/bronze.h"

namespace cupel {

/// The trimmed cells of a table's first records. Equal texts have one number, and that of the empty one is 0.
struct RecordSample {
    Interner texts;
    /// By slot, and then by record.
    std::vector<std::vector<uint32_t>> cells;
    int64_t size = 0;

    std::string_view at(int slot, int64_t record) const { return texts[cells[slot][record]]; }
    /// The distinct texts that are not empty, with how often each comes.
    std::map<uint32_t, int64_t> countsOf(int slot) const;
    /// Of the cells that are not empty, the share whose text `fits`; 0 if all are empty.
    double shareOf(int slot, const std::function<bool(std::string_view)>& fits) const;
};

Result<RecordSample> sampleRecords(const Bronze& bronze, int table);

} // namespace cupel
