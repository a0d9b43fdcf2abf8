#pragma once

#include "core/engine/project.h"

namespace cupel {

/// Writes the catalog's files into a folder, which is made if need be.
Status exportCatalog(Project& project, const QString& folder, Job& job);
/// Saves the catalog among the user's templates, and returns its folder. It never overwrites one.
Result<QString> saveTemplate(Project& project, const QString& name, Job& job);

} // namespace cupel
