#pragma once

#include "core/catalog/references.h"
#include "core/load/catalog_table.h"

namespace cupel {

/// Makes the table of ReferenceValues take in the packed ones too.
CatalogTable withPackedReferences(CatalogTable loose);

struct ReferenceFile {
    ReferenceCells cells;
    /// How its table was found, unless that is all that the file has.
    QString reading;
};

/// The first table of a file, with its keys in the first column.
Result<ReferenceFile> readReference(const QString& path, const OptionText& options);

} // namespace cupel
