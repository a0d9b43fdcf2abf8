#pragma once

#include "core/catalog/columns.h"
#include "core/silver/values/values.h"

namespace cupel {

/// Adds what gold shows of a value of this column.
void appendShown(TextColumn& cells, const Value& value, const CanonicalColumn& column);

} // namespace cupel
