#pragma once

#include "core/silver/silver.h"

class QIODevice;

namespace cupel {

/// Writes a delivery's sheets as an xlsx workbook, with the cells of its open findings marked and a sheet that lists
/// them. Returns how many it lists.
Result<int64_t> writeVendorReport(const Silver& silver, int64_t deliveryId, QIODevice& out, Job& job);

} // namespace cupel
