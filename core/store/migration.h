#pragma once

#include "core/store/database.h"

#include <span>

namespace cupel {

/// Takes a project from one format to the next, inside a transaction.
using Migration = Status (*)(Database&);

/// The first is from format 1 to 2. createSchema() makes the format that follows the last.
std::span<const Migration> migrations();

inline int newestFormat(std::span<const Migration> steps = migrations())
{
    return static_cast<int>(steps.size()) + 1;
}

/// Backs an older project up beside itself, and then runs the steps that it lacks: all of them or none.
/// The caller holds the project's lock.
Status migrate(Database& database, const QString& path, std::span<const Migration> steps = migrations());

} // namespace cupel
