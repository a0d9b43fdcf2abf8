#pragma once

#include "core/silver/scans/column_scan.h"

// How a column spells its values, as the short texts that the models 07_numbers and 08_dates describe.
namespace cupel {

QString conventionsOf(const NumberRules& rules);
QString conventionsOf(const Conventions& conventions, DataType type);

/// What the table's own values say of an attribute, for each type that it may be mapped to: as_number, as_integer,
/// as_date, and for the limits of a long table as_limit.
Result<std::map<QString, QString>> evidentConventions(const ChunkStore& store, const Table& table,
                                                      const TableScan& whole, int attribute, const Job& job);

/// For the values and the limits of a table that is not in the project: what is declared, or else which of the evident
/// ones counts, or else "unknown".
std::pair<QString, QString> landedConventions(const Table& table, const ColumnPlan& plan, const Source& source,
                                              const SourceConventions& conventions);

} // namespace cupel
