#pragma once

#include "core/read/format.h"

namespace cupel {

/// XML records and Excel 2003 XML spreadsheets.
extern const Format xmlFormat;

} // namespace cupel
