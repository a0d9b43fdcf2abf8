#pragma once

#include "core/read/format.h"

namespace cupel {

/// Excel 5 to 2003 workbooks. It takes every OLE compound file, so that it can say what the others are:
/// an xlsx with a password is one.
extern const Format xlsFormat;

} // namespace cupel
