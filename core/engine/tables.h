#pragma once

#include "core/engine/project.h"

namespace cupel {

/// The tables that can be exported, gold first.
QStringList tableNames();

struct TableRequest {
    QString dataset;
    QString name;
    bool withProvenance = false;
    /// A time as a steward typed it; empty for now.
    QString asOf;
};

/// Computes only the layers that the table needs.
Result<ListingPtr> tableNamed(Project& project, const TableRequest& request, Job& job);
QStringList dataTableNames();
/// One of the tables that are made of data, and not only of the catalog, for some of the dataset's tables.
Result<ListingPtr> dataTable(const SnapshotPtr& snapshot, const QString& name, const Scope& scope, Job& job);

} // namespace cupel
