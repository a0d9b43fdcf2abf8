#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// An ignored attribute that has a column's figures as they are shown, such as £12.50 beside 1250 or <5 beside 5,
/// and so another value.
Status addTwinDoubts(Silver& silver, int index);

} // namespace cupel
