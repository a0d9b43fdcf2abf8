#pragma once

#include "core/catalog/edit.h"

// Checks of catalog rows that need silver's knowledge of types and units. Each also brings what a steward typed to
// the one spelling that silver compares.
namespace cupel {

/// Returns the column's id. Its rules and defaults must still fit its type.
Result<QString> saveColumn(Edit& edit, CanonicalColumn column);
Status saveDataset(Edit& edit, const Dataset& dataset);

Status validateRecipe(const Catalog& catalog, Mapping& mapping);

Status validate(const Catalog& catalog, Rule& rule);
Status validate(const Catalog& catalog, const RowFilter& filter);
Status validate(const Catalog& catalog, const ValueMapEntry& entry);
Status validate(const Catalog& catalog, ColumnDefault& fallback);
Status validate(const Catalog& catalog, const FlagMeaning& flag);
Status validate(const Catalog& catalog, const UnitSpelling& spelling);
Status validate(const Catalog& catalog, UnitFactor& factor);
Status validate(const Catalog& catalog, const ReferenceValue& value);
Status validate(const Catalog& catalog, const VocabularyEntry& entry);
Status validate(const Catalog& catalog, const Dismissal& dismissal);

/// Whether every reference table and field that a mapping or a rule names is there, and what else shows only once
/// all the rows of a table are in.
Status validateReferences(const Catalog& catalog);

} // namespace cupel
