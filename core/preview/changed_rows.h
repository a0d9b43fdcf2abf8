#pragma once

#include "core/preview/what_if.h"

namespace cupel {

/// The first rows that a command would change, in the last layer that it reaches.
struct ChangedRows {
    /// Empty if no row changes.
    QString layer;
    /// Each has the first few columns, and those that change.
    ListingPtr before;
    ListingPtr after;
    WhatIf summary;
};

Result<ChangedRows> changedRows(Project& project, const QString& dataset, const Command& command, Job& job);

} // namespace cupel
