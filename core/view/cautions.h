#pragma once

#include "core/silver/silver.h"

namespace cupel {

// What does not block a release, and should be read before one.

/// What is taken for granted of an attribute's values in one column: "in mg/kg". Empty for nothing.
QString assumptionOf(const Silver& silver, int table, int attribute, int column);

/// A sentence for the warnings of each cause, and one for the assumptions.
QStringList cautionsOf(const Silver& silver);

} // namespace cupel
