#pragma once

#include "core/silver/scans/column_scan.h"

// How a column spells its values, as the short texts that docs/publish.md explains.
namespace cupel {

QString conventionsOf(const NumberRules& rules);
QString conventionsOf(const Conventions& conventions, DataType type);

/// What the table's own values say of an attribute, for each type that it may be mapped to: as_number, as_integer,
/// as_date, and for the limits of a long table as_limit.
Result<std::map<QString, QString>> evidentConventions(const ChunkStore& store, const Table& table,
                                                      const TableScan& whole, int attribute, const Job& job);

/// For the values and the limits of a mapping: what is declared, or else the name of the evident one that counts.
std::pair<QString, QString> mappedConventions(const Table& table, const ColumnPlan& plan, const Source& source,
                                              const SourceConventions& conventions);

} // namespace cupel
