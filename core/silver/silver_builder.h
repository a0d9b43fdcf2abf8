#pragma once

#include "core/silver/plans/planner.h"
#include "core/silver/silver.h"
#include "core/silver/surroundings.h"

namespace cupel {

/// Scans only what differs from each of `earlier`.
Result<SilverPtr> buildSilver(BronzePtr bronze, const QString& dataset, const Surroundings& surroundings,
                              const std::vector<SilverPtr>& earlier, Job& job);

} // namespace cupel
