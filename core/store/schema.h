#pragma once

#include "core/store/database.h"

namespace cupel {

Status createSchema(Database& database);
/// The part of it that a project of format 1 lacks: objectives, standards and what says where details are.
Status createQualityTables(Database& database);

/// The file's format. Refuses one that is not a project, is newer than this program, or has SQL of its own.
Result<int> checkFormat(Database& database);

} // namespace cupel
