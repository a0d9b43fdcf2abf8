#pragma once

#include "core/engine/project.h"

namespace cupel {

/// The tables that can be exported, gold first.
QStringList tableNames();

/// Computes only the layers that the table needs.
Result<ListingPtr> tableNamed(Project& project, const QString& dataset, const QString& name, bool withProvenance,
                              Job& job);

} // namespace cupel
