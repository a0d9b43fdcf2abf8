#pragma once

#include "core/base/result.h"
#include "core/base/text_column.h"

#include <functional>
#include <span>

namespace cupel {

using Rows = std::span<const int64_t>;

/// The numbers first, first + 1, ... up to but not including `end`.
std::vector<int64_t> rowRange(int64_t first, int64_t end);

/// Gives `read` the rows in ascending order, and returns its cells in the order of `rows`.
Result<TextColumn> readAscending(Rows rows, const std::function<Result<TextColumn>(Rows)>& read);

} // namespace cupel
