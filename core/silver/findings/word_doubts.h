#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// What the words in other attributes say of a table's numbers, where the numbers do not show it: that some are below
/// zero, beyond the range, or not sound.
Status addWordDoubts(Silver& silver, int index);

/// The dry and wet of a column Weather are none.
bool mayHoldBases(const Attribute& attribute);

/// By its unit, or else by the name of its first source, which it must have.
bool holdsMoney(const ColumnScan& scan, const Table& table);

/// Among the first values of a column.
Result<bool> hasNegatives(const Silver& silver, int index, int column);

} // namespace cupel
