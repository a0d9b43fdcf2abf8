#pragma once

#include "core/engine/project.h"

// The catalog as a folder of CSV files. Those of the main dataset and of the whole project are at its top, and those of
// other datasets under `datasets`.
namespace cupel {

/// By path within the folder. Rows are sorted, but for columns, whose order is gold's. A template has nothing that is
/// about particular deliveries.
Result<std::map<QString, ListingPtr>> catalogFiles(Project& project, bool isTemplate, Job& job);

/// Makes the catalog's tables those of the folder. A table with no file stays as it is, and no column, vendor or
/// dataset is deleted.
Status loadCatalogFolder(Edit& edit, Project& project, const QString& folder);

} // namespace cupel
