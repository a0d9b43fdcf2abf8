#pragma once

#include "core/read/format.h"

namespace cupel {

/// JSON, JSON Lines, and any other run of objects or arrays.
extern const Format jsonFormat;

} // namespace cupel
