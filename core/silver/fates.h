#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// From the scans, settles the order of the records, their findings, and which of them go on to gold. Reads no cells.
void settleFates(Silver& silver);

} // namespace cupel
