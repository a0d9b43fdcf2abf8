#pragma once

#include "core/engine/project.h"

namespace cupel {

/// The tables that every dataset has, gold first. query/tables.h gives any of them.
QStringList builtInTableNames();

/// Those that are made of records and findings, or of the catalog.
QStringList engineTableNames();
Result<ListingPtr> engineTable(Project& project, const SnapshotPtr& snapshot, const QString& name, Job& job);

/// One of the tables that are made of data, and not only of the catalog, for some of the dataset's tables.
Result<ListingPtr> dataTable(const SnapshotPtr& snapshot, const QString& name, const Scope& scope, Job& job);

} // namespace cupel
