#pragma once

#include "core/read/format.h"

namespace cupel {

/// CSV and its relatives.
extern const Format delimitedFormat;

} // namespace cupel
