#pragma once

#include "core/catalog/edit.h"
#include "core/silver/silver.h"

namespace cupel {

// Leaving records out by ticking values. A `target` is a filter with only its dataset, vendor and attribute or column.

struct TickedValue {
    /// Empty for the records that have none.
    QString text;
    int64_t records = 0;
    bool isKept = true;
};

/// The commonest first. Fails past 20,000.
Result<std::vector<TickedValue>> valuesToTick(const Silver& silver, const RowFilter& target, const Job& job);
/// Replaces the target's filters that leave out by a list of values, or for being empty.
void keepTicked(Edit& edit, const RowFilter& target, const std::vector<TickedValue>& values);

} // namespace cupel
