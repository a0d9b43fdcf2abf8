#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Fills in each table's finding groups anew, from its scans and waivers, and with them which records are stopped.
void groupFindings(Silver& silver);

/// The waiver that covers a finding, or null. `record` is -1 for one of the whole group.
const Decision* waiverOf(const Silver& silver, int table, const FindingGroup& group, int64_t record);

} // namespace cupel
