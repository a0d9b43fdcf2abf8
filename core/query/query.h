#pragma once

#include "core/query/tables.h"

namespace cupel {

/// Runs one read-only statement over the tables, on a connection of its own that can reach no file.
Result<ListingPtr> runQuery(Tables& tables, const QString& sql);
/// Over the dataset as it is now.
Result<ListingPtr> runQuery(Project& project, const QString& dataset, const QString& sql, Job& job);

/// The name by which a query knows the gold of any dataset: `sent_gold`.
inline QString goldNameOf(const QString& dataset)
{
    return dataset + "_gold";
}

} // namespace cupel
