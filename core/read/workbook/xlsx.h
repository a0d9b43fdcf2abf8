#pragma once

#include "core/read/format.h"

namespace cupel {

/// Office Open XML workbooks: xlsx, xlsm and their templates. It takes every zip, so that it can say what the
/// others are: list it after odsFormat, and unpack plain archives first.
extern const Format xlsxFormat;

/// The same package with binary parts. Either format reads both, since a zip may name its parts only at its end.
extern const Format xlsbFormat;

} // namespace cupel
