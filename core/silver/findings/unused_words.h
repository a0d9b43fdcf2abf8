#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Adds to a table's doubts the notes and the other attributes that seem to say what a column's numbers mean, and that
/// its mappings do not use.
Status addUnusedWords(Silver& silver, int table, int column);

} // namespace cupel
