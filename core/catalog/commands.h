#pragma once

#include "core/catalog/edit.h"

// Edits of vendors, datasets, canonical columns and mappings, each with the checks that keep the catalog sound.
namespace cupel {

/// Each creates what is missing, and returns the name as the catalog spells it.
Result<QString> ensureVendor(Edit& edit, const QString& name);
Result<QString> ensureDataset(Edit& edit, const QString& name);

/// The name as the catalog spells it, or an error that lists the datasets.
Result<QString> existingDataset(const Catalog& catalog, const QString& name);
Result<QString> existingVendor(const Catalog& catalog, const QString& name);
Result<const CanonicalColumn*> existingColumn(const Catalog& catalog, const QString& dataset, const QString& name);

/// Fails for a column that nothing may feed.
Status refuseComputed(const CanonicalColumn* column);

Status putVendor(Edit& edit, const Vendor& vendor);

/// A new column goes last, and takes its id from its name unless it has one. Returns the column's id.
Result<QString> putColumn(Edit& edit, CanonicalColumn column);

/// Its mappings go too, which leaves their attributes unmapped, and so does all else that names it.
void removeColumn(Edit& edit, const CanonicalColumn& column);

/// Puts the column at `position` among those of its dataset, from 0.
void moveColumn(Edit& edit, const CanonicalColumn& column, int position);

/// Makes these columns the key, and no others.
Status setKey(Edit& edit, const QString& dataset, const QStringList& columns);

/// What a mapping is from.
struct AttributeRef {
    QString dataset;
    QString vendor;
    QString attribute;
    int64_t feedId = 0;
    int64_t tableId = 0;

    bool operator==(const AttributeRef&) const = default;
};

AttributeRef attributeOf(const Mapping& mapping);
std::vector<Mapping> mappingsOf(const Catalog& catalog, const AttributeRef& from);

/// Makes `wanted` the attribute's only mappings. Those that stay as they were keep their author and time.
Status setMappings(Edit& edit, const AttributeRef& from, std::vector<Mapping> wanted);

enum class MapMode { Instead, Also };

/// An empty `columnId` ignores the attribute.
Status mapAttribute(Edit& edit, const AttributeRef& from, const QString& columnId, MapMode mode = MapMode::Instead);
Status unmapAttribute(Edit& edit, const AttributeRef& from, const QString& columnId);

} // namespace cupel
