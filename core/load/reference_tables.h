#pragma once

#include "core/catalog/references.h"
#include "core/load/catalog_table.h"

namespace cupel {

/// Makes the table of ReferenceValues take in the packed ones too.
CatalogTable withPackedReferences(CatalogTable loose);

/// The first table of a file, with its keys in the first column.
Result<ReferenceCells> readReference(const QString& path, const OptionText& options);

} // namespace cupel
