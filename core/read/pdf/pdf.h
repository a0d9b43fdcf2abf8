#pragma once

#include "core/read/format.h"

namespace cupel {

extern const Format pdfFormat;

} // namespace cupel
