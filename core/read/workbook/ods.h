#pragma once

#include "core/read/format.h"

namespace cupel {

/// OpenDocument spreadsheets, zipped (ods) or flat (fods). List it before plain XML.
extern const Format odsFormat;

} // namespace cupel
