#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Where the results of one attribute have one detail. With neither, it is whatever the record has for the detail.
struct DetailSource {
    /// The attributes that may hold it, of which the first with a value counts.
    std::optional<std::vector<int>> attributes;
    QString constant;
};

/// As the table `result_details` says. Otherwise an attribute of a wide table describes the measurement that it names,
/// as "Cu method" does; of several that name none, each describes the measurement beside it; and a single one, unless
/// it is an amount, all that have no constant.
DetailSource detailSourceOf(const Silver& silver, int table, int attribute, int column, int detail);

} // namespace cupel
