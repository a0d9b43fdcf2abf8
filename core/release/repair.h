#pragma once

#include "core/engine/project.h"

namespace cupel {

/// Rebuilds damaged chunks by reading their originals again. A sheet is mended only from a reading that agrees with
/// all that is left of it; the others are among the report's errors.
Result<Report> repairProject(Project& project, Job& job);

} // namespace cupel
