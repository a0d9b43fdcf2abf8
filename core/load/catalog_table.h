#pragma once

#include "core/catalog/edit.h"
#include "core/listing/listing.h"
#include "core/load/field.h"
#include "core/load/loaded_rows.h"

namespace cupel {

/// What is to go into a catalog table.
struct Loading {
    QString dataset;
    std::vector<LoadedRow> rows;
    /// If set, the table's other rows that have these values are removed; with no values, all its other rows.
    std::optional<Values> replacing;
    /// Mappings take their author and time from the rows, as when a catalog is brought back.
    bool keepsStamps = false;
};

/// A table of the catalog that is exported, loaded back, and edited in the window.
struct CatalogTable {
    QString name;
    QString title;
    /// What it is for, in a sentence or two.
    QString purpose;
    Fields fields;
    std::function<std::vector<Values>(const Catalog&, const QString& dataset)> rows;
    std::function<Status(Edit&, const CatalogTable&, const Loading&)> putter;
    /// For a table that may be too large for `rows`.
    std::function<ListingPtr(const Catalog&, const TypedColumns&)> lister;

    TypedColumns columns() const;
    QStringList headings() const { return namesOf(columns()); }
    QStringList requiredHeadings() const;
    /// Adds or updates rows. Only the columns that they have are changed.
    Status put(Edit& edit, const Loading& loading) const { return putter(edit, *this, loading); }
    ListingPtr listing(const Catalog& catalog, const QString& dataset) const;
};

/// In an order in which they can be loaded one after another.
const std::vector<CatalogTable>& catalogTables();
/// Null for an unknown name.
const CatalogTable* catalogTable(const QString& name);

// The parts of catalogTables().
std::vector<CatalogTable> definitionTables();
std::vector<CatalogTable> ruleTables();
std::vector<CatalogTable> analysisTables();
std::vector<CatalogTable> qualityTables();

} // namespace cupel
