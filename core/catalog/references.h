#pragma once

#include "core/base/text_column.h"
#include "core/catalog/edit.h"

namespace cupel {

// A reference table is kept as a ReferenceValue for each cell or, if it is large, as one PackedReference.
// These hide which.

struct ReferenceCells {
    TextColumn keys;
    TextColumn fields;
    TextColumn values;

    size_t size() const { return keys.size(); }
    void add(std::string_view key, std::string_view field, std::string_view value);
    void add(const ReferenceValue& cell);
    ReferenceValue at(const QString& reference, size_t index) const;
};

/// A table with more cells is packed.
constexpr size_t mostLooseCells = 2000;

QStringList referenceNames(const Catalog& catalog);
/// Empty if there is no such table.
QStringList fieldsOfReference(const Catalog& catalog, const QString& reference);
/// None if there is no such table or it is damaged, so that every key is then reported as unknown.
ReferenceCells cellsOfReference(const Catalog& catalog, const QString& reference);
QStringList keysOfReference(const Catalog& catalog, const QString& reference);

/// Makes these the table's only cells. No two may have the same key and field.
void putReference(Edit& edit, const QString& reference, const ReferenceCells& cells);

} // namespace cupel
