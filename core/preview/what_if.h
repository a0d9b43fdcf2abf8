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

struct Readings {
    WhatIf summary;
    /// Distinct values as written, each beside what it becomes in each column. Those with a finding come first.
    ListingPtr listing;
    /// Per row, the text that a value map would be asked for.
    QStringList texts;
};
/// How an attribute would be read after a command.
Result<Readings> whatIfRead(Project& project, const Command& command, const AttributeRef& from, Job& job);

/// "605 records become 598 rows; 3 values overwritten", after any command that changes the key.
Result<WhatIf> whatIfMerged(Project& project, const QString& dataset, const Command& command, Job& job);

} // namespace cupel
