#pragma once

#include "core/catalog/edit.h"

namespace cupel {

QStringList loadableTables();

/// Adds or updates catalog rows from a file in any format. Only the columns that the file has are changed.
Status loadTable(Edit& edit, const QString& dataset, const QString& table, const QString& path,
                 const OptionText& options = {});

/// Brings a column's min and max to the spelling of its type.
Status typeBounds(CanonicalColumn& column);

} // namespace cupel
