#pragma once

#include "core/catalog/commands.h"
#include "core/engine/project.h"

// What an edit would do, found by running it on a copy of the catalog.
namespace cupel {

struct WhatIf {
    QString text;
    Severity severity = Severity::Valid;
};

/// "48 of 50 values read; 2 above the max", over all the tables that have the attribute.
Result<WhatIf> whatIfMapped(Project& project, const AttributeRef& from, const QString& columnId, MapMode mode,
                            Job& job);

/// "605 records become 598 rows; 3 values overwritten", after any command that changes the key.
Result<WhatIf> whatIfMerged(Project& project, const QString& dataset, const Command& command, Job& job);

} // namespace cupel
