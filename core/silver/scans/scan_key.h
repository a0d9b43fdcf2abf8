#pragma once

#include "core/base/packing.h"
#include "core/silver/plans/column_plan.h"

#include <optional>

namespace cupel {

/// All that the marks of a column's scan depend on. Nothing for one that is not to be cached.
std::optional<Packer> cacheKeyOf(const Table& table, const TableCorrections& corrections, const ColumnPlan& plan);

} // namespace cupel
