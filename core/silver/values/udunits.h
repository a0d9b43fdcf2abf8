#pragma once

#include "core/silver/values/conversion.h"

#include <QString>

#include <optional>

namespace cupel {

// What UDUNITS-2 says of units in its own spelling. Thread-safe.

bool isUdunit(const QString& unit);
/// Nothing unless the one is a multiple of the other, give or take an offset. A ratio of masses does not convert to one
/// of volumes, although neither has a dimension.
std::optional<Conversion> udunitsConversion(const QString& from, const QString& to);

} // namespace cupel
