#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace cupel {

/// The numbers from 0, by group and within one ascending; and where each group starts among them, then the end.
template <class Number>
struct SortedByGroup {
    std::vector<Number> numbers;
    std::vector<Number> starts;
};

/// `groupOf(number)` must be below `groupCount`.
template <class Number>
SortedByGroup<Number> sortByGroup(std::size_t count, std::size_t groupCount, const auto& groupOf)
{
    SortedByGroup<Number> sorted{std::vector<Number>(count), std::vector<Number>(groupCount + 1)};
    // Each start first holds its end, and steps back.
    for (std::size_t number = 0; number < count; ++number)
        ++sorted.starts[groupOf(number)];
    std::partial_sum(sorted.starts.begin(), sorted.starts.end(), sorted.starts.begin());
    for (std::size_t end = count; end > 0; --end)
        sorted.numbers[--sorted.starts[groupOf(end - 1)]] = static_cast<Number>(end - 1);
    return sorted;
}

} // namespace cupel
