#pragma once

#include "core/store/database.h"

namespace cupel {

Status createSchema(Database& database);
/// The part of it that format 1 lacks, and the table of mappings, in which format 1 demands a vendor.
Status createTablesOfFormat2(Database& database);

/// The file's format. Refuses one that is not a project, is newer than this program, or has SQL of its own.
Result<int> checkFormat(Database& database);

} // namespace cupel
