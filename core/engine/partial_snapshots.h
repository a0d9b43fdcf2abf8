#pragma once

#include "core/engine/project.h"
#include "core/gold/findings/reconcile.h"

// A dataset as only some of its deliveries make it.
namespace cupel {

/// With the deliveries as they stood at a time that a steward typed, under today's mappings, rules and decisions.
/// A date alone means the end of that day, in UTC.
Result<SnapshotPtr> snapshotAsOf(Project& project, const QString& dataset, const QString& time, Job& job);

/// Each source is `vendor:NAME`, `file:NAME` or `dataset:NAME`.
Result<Reconciliation> reconcileSources(Project& project, const QString& dataset, const QString& first,
                                        const QString& second, Job& job);

} // namespace cupel
