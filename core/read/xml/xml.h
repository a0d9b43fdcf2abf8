#pragma once

#include "core/read/format.h"

namespace cupel {

/// XML records and Excel 2003 XML spreadsheets. It also claims HTML, to refuse it by name.
extern const Format xmlFormat;

} // namespace cupel
