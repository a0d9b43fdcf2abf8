#pragma once

#include "core/catalog/commands.h"

// Edits of many mappings at once.
namespace cupel {

/// Gives `to` the mappings of these attributes, where it has none of its own.
Status copyMappings(Edit& edit, const std::vector<AttributeRef>& attributes, const QString& to);

/// Maps each attribute to the column, or ignores it for an empty `columnId`.
Status mapAttributes(Edit& edit, const std::vector<AttributeRef>& attributes, const QString& columnId, MapMode mode);

/// "Overwrites 2 mappings: …", for those that mapping to this column would replace. Empty if there are none.
QString describeOverwritten(const Catalog& catalog, const std::vector<Mapping>& mappings, const QString& columnId);
QString describeOverwritten(const Catalog& catalog, const std::vector<AttributeRef>& attributes,
                            const QString& columnId, MapMode mode);

/// The rows of this kind that are about the column.
template <class T>
std::vector<T> rowsNaming(const Catalog& catalog, const CanonicalColumn& column)
{
    std::vector<T> rows;
    std::ranges::copy_if(catalog.all<T>(), std::back_inserter(rows), [&](const T& row) {
        return row.dataset == column.dataset && row.columnId == column.columnId;
    });
    return rows;
}

/// Moves all that feeds `from` to `into`, and deletes `from` with its rules.
Status mergeColumns(Edit& edit, const CanonicalColumn& from, const CanonicalColumn& into);

} // namespace cupel
