#pragma once

#include "core/preview/what_if.h"

namespace cupel {

// What a formula gives, found by running a command on a copy of the catalog. `name` is what the command saves it as.

/// Some records with the inputs and the result. Those with a finding come first.
Result<Readings> whatIfComputed(Project& project, const QString& dataset, const Command& command, const QString& name,
                                Job& job);

/// The rows of gold that break a rule across columns.
Result<Readings> whatIfRuled(Project& project, const QString& dataset, const Command& command, const QString& name,
                             Job& job);

} // namespace cupel
