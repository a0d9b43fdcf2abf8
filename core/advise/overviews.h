#pragma once

#include "core/advise/drift.h"
#include "core/engine/snapshot.h"

// Small tables that put vendors and deliveries side by side.
namespace cupel {

/// Canonical columns against vendors: the attributes that feed each, and the holes.
ListingPtr matrixListing(const Silver& silver);
/// A vendor's attributes against its tables: how full each was, and what drifted.
ListingPtr timelineListing(const Silver& silver, const std::vector<Drift>& drift, const QString& vendor);
ListingPtr scorecardListing(const Snapshot& snapshot, const std::vector<Drift>& drift);

/// What a steward needs to look at in a delivery, a line for each thing; nothing if it went straight to gold.
QStringList newsOf(const Snapshot& snapshot, const std::vector<Drift>& drift, int64_t deliveryId);

} // namespace cupel
