#pragma once

#include "core/store/database.h"

namespace cupel {

Status createSchema(Database& database);

/// Refuses a file that is not a project, or whose format is newer than this program.
Status checkFormat(Database& database);

} // namespace cupel
