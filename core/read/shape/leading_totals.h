#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace cupel {

/// Amounts that stand over those that they add up, on up to three levels.
struct LeadingTotals {
    /// Ascending. Empty unless every other amount is under one.
    std::vector<size_t> indexes;
    /// How many of them add up more than one amount.
    int ofSeveral = 0;
};

/// With `mayBeCut`, the list may end in the middle of its last group.
LeadingTotals leadingTotalsAmong(size_t count, const std::function<std::string_view(size_t)>& cellAt, bool mayBeCut);

} // namespace cupel
