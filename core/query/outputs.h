#pragma once

#include "core/commands/outputs.h"
#include "core/query/tables.h"

namespace cupel {

/// A table as the window shows it, with its marks and its columns' formats, which are not yet applied. `results` also
/// has each value as it was reported, its description, and all that describes its sample.
Result<ListingPtr> tableToShow(Tables& tables, const QString& name);

/// With its formats in its columns, not yet applied.
Result<ListingPtr> outputListing(Tables& tables, const OutputColumns& columns);

/// The required headings that lack values: "Project ID (every row)", "Result Unit (12 rows)".
Result<QStringList> gapsOfOutput(const Listing& listing, const OutputColumns& columns, const Job& job);
/// "The output wqx lacks …"; empty if the table is no output or lacks nothing.
Result<QString> describeGapsOf(Tables& tables, const QString& name);

} // namespace cupel
